using System;
using System.Text;

namespace Folkwork
{
    /// <summary>A buffer that keeps its memory when it is cleared.</summary>
    /// <remarks>This package indexes only Spans, since some builds of Mono cannot index a ReadOnlySpan.</remarks>
    internal sealed class Bytes
    {
        private byte[] memory = new byte[256];
        private int length;

        public Span<byte> Span => memory.AsSpan(0, length);

        /// <summary>Reads the text that ends at the first zero byte.</summary>
        public static string TextIn(ReadOnlySpan<byte> bytes) => Encoding.UTF8.GetString(bytes[..bytes.IndexOf((byte)0)]);

        public Bytes Clear()
        {
            length = 0;
            return this;
        }

        /// <summary>Adds some bytes, for the caller to fill.</summary>
        public Span<byte> Extend(int count)
        {
            if (count > memory.Length - length)
            {
                Array.Resize(ref memory, Math.Max(checked(length + count), 2 * memory.Length));
            }
            length += count;
            return memory.AsSpan(length - count, count);
        }

        public Bytes Add(ReadOnlySpan<byte> bytes)
        {
            bytes.CopyTo(Extend(bytes.Length));
            return this;
        }

        public Bytes Add(ReadOnlySpan<char> text)
        {
            if (!text.IsEmpty)
            {
                Encoding.UTF8.GetBytes(text, Extend(Encoding.UTF8.GetByteCount(text)));
            }
            return this;
        }

        /// <summary>Adds an ASCII character.</summary>
        public Bytes Add(char ascii)
        {
            Extend(1)[0] = (byte)ascii;
            return this;
        }
    }
}
