using System;
using System.Collections.Generic;
using System.Text;

namespace Folkwork
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum Form
    {
        /// <summary>Nothing.</summary>
        Nil,
        /// <summary>True or false.</summary>
        Bool,
        /// <summary>A finite number.</summary>
        Number,
        /// <summary>A string.</summary>
        Text,
        /// <summary>An agent.</summary>
        Agent,
        /// <summary>Values in order.</summary>
        List,
        /// <summary>Values by name.</summary>
        Record,
    }

    /// <summary>
    /// A field, an argument or an answer. Bools, numbers, strings and agents convert to one, and the default
    /// is nil. Reading one as a form that it does not have throws <see cref="InvalidCastException"/>.
    /// </summary>
    public readonly struct Value
    {
        private readonly double number;
        private readonly object? contents;

        private Value(Form form, double number, object? contents = null) =>
            (Form, this.number, this.contents) = (form, number, contents);

        /// <summary>What it holds.</summary>
        public Form Form { get; }

        /// <summary>The bool that it holds.</summary>
        public bool Bool => As(Form.Bool).number != 0;

        /// <summary>The number that it holds.</summary>
        public double Number => As(Form.Number).number;

        /// <summary>The string that it holds.</summary>
        public string Text => (string)As(Form.Text).contents!;

        /// <summary>The agent that it holds.</summary>
        public Agent Agent => new Agent((uint)As(Form.Agent).number);

        /// <summary>The items of a list.</summary>
        public IReadOnlyList<Value> Items => (IReadOnlyList<Value>)As(Form.List).contents!;

        /// <summary>The members of a record. A script's empty table comes as a list, and has none.</summary>
        public IReadOnlyDictionary<string, Value> Members => Form == Form.List && Items.Count == 0
            ? new Dictionary<string, Value>()
            : (IReadOnlyDictionary<string, Value>)As(Form.Record).contents!;

        /// <summary>An item of a list, from 0.</summary>
        public Value this[int index] => Items[index];

        /// <summary>A member of a record, or nil.</summary>
        public Value this[string name] => Members.TryGetValue(name, out Value member) ? member : default;

        /// <summary>Makes a bool.</summary>
        public static implicit operator Value(bool truth) => new Value(Form.Bool, truth ? 1 : 0);

        /// <summary>Makes a number.</summary>
        public static implicit operator Value(double number) => new Value(Form.Number, number);

        /// <summary>Makes a string, or nil from null.</summary>
        public static implicit operator Value(string? text) => text == null ? default : new Value(Form.Text, 0, text);

        /// <summary>Makes an agent.</summary>
        public static implicit operator Value(Agent agent) => new Value(Form.Agent, agent.Id);

        /// <summary>Makes a list.</summary>
        public static Value List(params Value[] items) => new Value(Form.List, 0, items);

        /// <summary>Makes a record, or nil from null.</summary>
        public static Value Record(IReadOnlyDictionary<string, Value>? members) =>
            members == null ? default : new Value(Form.Record, 0, members);

        /// <summary>Reads JSON, in which an agent is {"agent": ID}.</summary>
        /// <exception cref="FormatException">It is not JSON.</exception>
        public static Value Parse(string json) => JsonReader.Read(Encoding.UTF8.GetBytes(json));

        /// <summary>Writes JSON.</summary>
        public override string ToString()
        {
            var writer = new JsonWriter();
            writer.Write(this);
            return Encoding.UTF8.GetString(writer.Written);
        }

        private Value As(Form wanted) =>
            Form == wanted ? this : throw new InvalidCastException($"The value is {Form}, not {wanted}.");
    }
}
