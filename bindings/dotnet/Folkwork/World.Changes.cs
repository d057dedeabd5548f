using System;
using System.Collections.Generic;

namespace Folkwork
{
    // Each change takes effect now and is logged for replay. One that cannot be made changes nothing.
    public sealed partial class World
    {
        private readonly Value[] fewArgs = new Value[3];

        /// <summary>Sends an agent a message.</summary>
        public void Tell(Agent agent, string message, params Value[] args) => Apply(agent.Id, "message", message, args);

        /// <summary>Sends a message to the agent in a field of the world, or to all of a kind.</summary>
        public void Tell(string to, string message, params Value[] args) => Apply(to, "message", message, args);

        /// <summary>Writes a field. Nil gives it its type's first value.</summary>
        public void Set(Agent agent, string field, Value value) => Apply(agent.Id, "edit", "set", Args(2, field, value));

        /// <summary>Adds an agent that is not on the map.</summary>
        public Agent Spawn(string kind, IReadOnlyDictionary<string, Value>? fields = null) =>
            Apply(kind, "edit", "spawn", Args(1, Value.Record(fields)));

        /// <summary>Adds an agent at a point. A tile's centre is half a tile in.</summary>
        public Agent Spawn(string kind, double x, double y, IReadOnlyDictionary<string, Value>? fields = null) =>
            Apply(kind, "edit", "spawn", Args(3, Value.Record(fields), x, y));

        /// <summary>Takes an agent away.</summary>
        public void Remove(Agent agent) => Apply(agent.Id, "edit", "remove", default);

        /// <summary>Changes a tile's type. Walkers whose way it cuts find another.</summary>
        public void SetTile(int x, int y, string type) => Apply("world", "edit", "tile", Args(3, x, y, type));

        /// <summary>Puts an agent at a point, facing the way that it has moved.</summary>
        public void Place(Agent agent, double x, double y) => Apply(agent.Id, "edit", "place", Args(2, x, y));

        /// <summary>Has an agent stand, and take its course from the game alone. Others sense it as before.</summary>
        public void Drive(Agent agent) => Apply(agent.Id, "edit", "drive", default);

        /// <summary>Drives an agent along a cheapest way to a point, at its own speed.</summary>
        public void Walk(Agent agent, double x, double y) => Apply(agent.Id, "edit", "walk", Args(2, x, y));

        /// <summary>Starts an agent on one of its actions. A driven one does it once, and then stands.</summary>
        public void Act(Agent agent, string action, params Value[] args)
        {
            var all = new Value[1 + args.Length];
            all[0] = action;
            args.CopyTo(all, 1);
            Apply(agent.Id, "edit", "start", all);
        }

        /// <summary>Starts a driven or suspended agent afresh, as a new one of its kind.</summary>
        public void Release(Agent agent) => Apply(agent.Id, "edit", "release", default);

        /// <summary>Has a script error suspend only its agent from now on, and be polled as a Fault.</summary>
        public void Isolate() => Apply("world", "edit", "isolate", default);

        /// <summary>Makes any edit, by the name and arguments that the manual gives it.</summary>
        /// <returns>The agent that it spawns, if any.</returns>
        public Agent Edit(string to, string edit, params Value[] args) => Apply(to, "edit", edit, args);

        private Span<Value> Args(int count, Value first, Value second = default, Value third = default)
        {
            (fewArgs[0], fewArgs[1], fewArgs[2]) = (first, second, third);
            return fewArgs.AsSpan(0, count);
        }

        private Agent Apply(Value to, string sort, string name, Span<Value> args)
        {
            Value spawned = Ask(writer.Begin("apply").With("to", to).With(sort, name).WithArgs(args), "agent");
            return spawned.Form == Form.Nil ? default : new Agent((uint)spawned.Number);
        }
    }
}
