using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Folkwork
{
    /// <summary>Reads JSON, and allocates only for strings, lists and records.</summary>
    internal ref struct JsonReader
    {
        private const int MaxDepth = 500;
        private Span<byte> rest;

        public static Value Read(Span<byte> json)
        {
            var reader = new JsonReader { rest = json };
            Value value = reader.ReadValue(0);
            reader.SkipSpace();
            return reader.rest.IsEmpty ? value : throw reader.Malformed();
        }

        /// <summary>Reads one member of an object, or nil, without making a record.</summary>
        public static Value ReadMember(Span<byte> json, string key)
        {
            var reader = new JsonReader { rest = json };
            reader.Expect("{");
            for (bool more = !reader.Take("}"); more; more = reader.Take(","))
            {
                bool wanted = reader.TakeKey(key);
                if (!wanted)
                {
                    reader.Expect("\"");
                    reader.TakeQuoted();
                    reader.Expect(":");
                }
                Value value = reader.ReadValue(1);
                if (wanted)
                {
                    return value;
                }
            }
            return default;
        }

        private Value ReadValue(int depth) =>
            depth > MaxDepth ? throw Malformed()
            : Take("null") ? default(Value)
            : Take("true") ? true
            : Take("false") ? false
            : Take("\"") ? ReadText()
            : Take("[") ? ReadList(depth + 1)
            : Take("{") ? ReadObject(depth + 1)
            : ReadNumber();

        private Value ReadList(int depth)
        {
            var items = new List<Value>();
            while (!Take("]"))
            {
                Expect(items.Count > 0 ? "," : "");
                items.Add(ReadValue(depth));
            }
            return Value.List(items.ToArray());
        }

        private Value ReadObject(int depth)
        {
            Value agent = default;
            bool agentFirst = TakeKey("agent");
            if (agentFirst && (agent = ReadValue(depth)).Form == Form.Number && Take("}"))
            {
                return new Agent((uint)agent.Number);
            }
            var members = new Dictionary<string, Value>();
            if (agentFirst)
            {
                members["agent"] = agent;
            }
            while (!Take("}"))
            {
                Expect(members.Count > 0 ? "," : "");
                Expect("\"");
                string key = ReadText().Text;
                Expect(":");
                members[key] = ReadValue(depth);
            }
            return Value.Record(members);
        }

        private Value ReadNumber()
        {
            Span<char> digits = stackalloc char[64];
            int length = 0;
            for (; length < Math.Min(rest.Length, digits.Length); length++)
            {
                digits[length] = (char)rest[length];
                if (digits[length] is not (>= '0' and <= '9' or '-' or '+' or '.' or 'e' or 'E'))
                {
                    break;
                }
            }
            if (!double.TryParse(digits[..length], NumberStyles.Float, CultureInfo.InvariantCulture, out double number))
            {
                throw Malformed();
            }
            rest = rest[length..];
            return number;
        }

        private Value ReadText()
        {
            Span<byte> raw = TakeQuoted();
            StringBuilder? text = null;
            for (int slash; (slash = raw.IndexOf((byte)'\\')) >= 0;)
            {
                text ??= new StringBuilder();
                text.Append(Encoding.UTF8.GetString(raw[..slash]));
                raw = raw[(slash + 1)..];
                int simple = "\"\\/bfnrt".IndexOf((char)raw[0], StringComparison.Ordinal);
                if (simple >= 0)
                {
                    text.Append("\"\\/\b\f\n\r\t"[simple]);
                    raw = raw[1..];
                }
                else if (raw[0] == 'u' && raw.Length >= 5)
                {
                    string code = Encoding.ASCII.GetString(raw[1..5]);
                    text.Append((char)int.Parse(code, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture));
                    raw = raw[5..];
                }
                else
                {
                    throw Malformed();
                }
            }
            string last = Encoding.UTF8.GetString(raw);
            return text?.Append(last).ToString() ?? last;
        }

        /// <summary>Takes the rest of a string whose opening quote has been taken, with its escapes as they are.</summary>
        private Span<byte> TakeQuoted()
        {
            for (int i = 0; i < rest.Length; i += rest[i] == '\\' ? 2 : 1)
            {
                if (rest[i] == '"')
                {
                    Span<byte> raw = rest[..i];
                    rest = rest[(i + 1)..];
                    return raw;
                }
            }
            throw Malformed();
        }

        private bool TakeKey(string key)
        {
            Span<byte> before = rest;
            if (Take("\"") && TakeExactly(key) && TakeExactly("\"") && Take(":"))
            {
                return true;
            }
            rest = before;
            return false;
        }

        private void Expect(string token)
        {
            if (!Take(token))
            {
                throw Malformed();
            }
        }

        private bool Take(string token)
        {
            SkipSpace();
            return TakeExactly(token);
        }

        private bool TakeExactly(string ascii)
        {
            for (int i = 0; i < ascii.Length; i++)
            {
                if (i == rest.Length || rest[i] != ascii[i])
                {
                    return false;
                }
            }
            rest = rest[ascii.Length..];
            return true;
        }

        private void SkipSpace()
        {
            while (!rest.IsEmpty && (char)rest[0] is ' ' or '\t' or '\r' or '\n')
            {
                rest = rest[1..];
            }
        }

        private FormatException Malformed() =>
            new FormatException($"The JSON is malformed at \"{Encoding.UTF8.GetString(rest[..Math.Min(rest.Length, 20)])}\".");
    }
}
