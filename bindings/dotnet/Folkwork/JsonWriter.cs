using System;
using System.Globalization;

namespace Folkwork
{
    /// <summary>
    /// Writes JSON, and allocates only for lists and records. Neither .NET Standard nor Unity has a JSON library.
    /// </summary>
    internal sealed class JsonWriter
    {
        private const int MaxDepth = 64;
        private readonly Bytes bytes = new Bytes();

        public ReadOnlySpan<byte> Written => bytes.Span;

        /// <summary>Starts a request, in place of anything written.</summary>
        public JsonWriter Begin(string op)
        {
            bytes.Clear().Add("{\"op\":");
            WriteText(op);
            return this;
        }

        /// <summary>Adds a member to the request, unless it is nil.</summary>
        public JsonWriter With(string key, Value value)
        {
            if (value.Form != Form.Nil)
            {
                WriteKey(',', key);
                Write(value);
            }
            return this;
        }

        public JsonWriter WithArgs(Span<Value> args)
        {
            WriteKey(',', "args");
            bytes.Add('[');
            for (int i = 0; i < args.Length; i++)
            {
                bytes.Add(i > 0 ? "," : "");
                Write(args[i]);
            }
            bytes.Add(']');
            return this;
        }

        public ReadOnlySpan<byte> End() => bytes.Add('}').Span;

        public void Write(Value value, int depth = 0)
        {
            if (depth > MaxDepth)
            {
                throw new FolkException(ErrorCode.BadRequest, "a value is nested too deep, or holds itself");
            }
            switch (value.Form)
            {
                case Form.Nil:
                    bytes.Add("null");
                    break;
                case Form.Bool:
                    bytes.Add(value.Bool ? "true" : "false");
                    break;
                case Form.Number:
                    WriteNumber(value.Number);
                    break;
                case Form.Text:
                    WriteText(value.Text);
                    break;
                case Form.Agent:
                    WriteKey('{', "agent");
                    WriteNumber(value.Agent.Id);
                    bytes.Add('}');
                    break;
                case Form.List:
                    WriteList(value, depth + 1);
                    break;
                case Form.Record:
                    WriteRecord(value, depth + 1);
                    break;
            }
        }

        private void WriteList(Value list, int depth)
        {
            bytes.Add('[');
            for (int i = 0; i < list.Items.Count; i++)
            {
                bytes.Add(i > 0 ? "," : "");
                Write(list[i], depth);
            }
            bytes.Add(']');
        }

        private void WriteRecord(Value record, int depth)
        {
            char before = '{';
            foreach (var (key, member) in record.Members)
            {
                WriteKey(before, key);
                Write(member, depth);
                before = ',';
            }
            bytes.Add(before == '{' ? "{}" : "}");
        }

        private void WriteKey(char before, string key)
        {
            bytes.Add(before);
            WriteText(key);
            bytes.Add(':');
        }

        private void WriteNumber(double number)
        {
            if (!double.IsFinite(number))
            {
                throw new FolkException(ErrorCode.BadRequest, "a number must be finite");
            }
            Span<char> digits = stackalloc char[32];
            number.TryFormat(digits, out int length, "G17", CultureInfo.InvariantCulture); // exact on every runtime
            bytes.Add(digits[..length]);
        }

        private void WriteText(string text)
        {
            const string hex = "0123456789abcdef";
            bytes.Add('"');
            int plain = 0;
            for (int i = 0; i < text.Length; i++)
            {
                if (text[i] is < ' ' or '"' or '\\')
                {
                    bytes.Add(text.AsSpan(plain, i - plain)).Add("\\u00").Add(hex[text[i] / 16]).Add(hex[text[i] % 16]);
                    plain = i + 1;
                }
            }
            bytes.Add(text.AsSpan(plain)).Add('"');
        }
    }
}
