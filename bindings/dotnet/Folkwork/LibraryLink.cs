using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Folkwork
{
    /// <summary>An engine in this process, through the functions of folk.h.</summary>
    internal sealed class LibraryLink : ILink
    {
        private const string Library = "libfolk";
        private const int Version = 1;

        private readonly ulong handle;
        private readonly Bytes first = new Bytes(), second = new Bytes();

        public LibraryLink()
        {
            if (folk_version() != Version)
            {
                throw new FolkException(ErrorCode.Refused, $"{Library} has version {folk_version()}, not {Version}");
            }
            handle = folk_create();
        }

        ~LibraryLink()
        {
            if (handle != 0)
            {
                _ = folk_free(handle);
            }
        }

        public void Dispose()
        {
            _ = folk_free(handle);
            GC.SuppressFinalize(this);
        }

        public Span<byte> Ask(ReadOnlySpan<byte> request)
        {
            Check(folk_request(handle, ref first.Clear().Add(request).Add('\0').Span[0], out IntPtr result));
            Copy(result, second.Clear());
            return second.Span[..^1];
        }

        public void Advance(double seconds) => Check(folk_advance(handle, seconds));

        public int ReadPoses(Span<AgentPose> poses, string kind)
        {
            Check(folk_poses(handle, ref Text(first, kind), ref Start(poses), (nuint)poses.Length, out nuint count));
            return (int)count;
        }

        public int ReadNumbers(Span<double> numbers, string kind, string field)
        {
            Check(folk_numbers(handle, ref Text(first, kind), ref Text(second, field), ref Start(numbers),
                (nuint)numbers.Length, out nuint count));
            return (int)count;
        }

        public int Poll(Span<WorldEvent> events, Bytes details)
        {
            Check(folk_poll(handle, ref Start(events), (nuint)events.Length, out nuint count, out IntPtr texts));
            int last = 0;
            foreach (WorldEvent e in events[..(int)count])
            {
                last = Math.Max(last, e.Detail);
            }
            Copy(texts, details, last);
            return (int)count;
        }

        public void ReadNames(List<string> names)
        {
            while (Marshal.PtrToStringUTF8(folk_text_of(handle, names.Count)) is { Length: > 0 } text)
            {
                names.Add(text);
            }
            GC.KeepAlive(this);
        }

        private static ref T Start<T>(Span<T> items) => ref MemoryMarshal.GetReference(items);

        private static ref byte Text(Bytes room, string text) => ref room.Clear().Add(text).Add('\0').Span[0];

        /// <summary>Copies the world's memory, up to and with the first zero byte from an offset on.</summary>
        private unsafe void Copy(IntPtr memory, Bytes to, int offset = 0)
        {
            while (((byte*)memory)[offset] != 0)
            {
                offset++;
            }
            to.Add(new ReadOnlySpan<byte>((byte*)memory, offset + 1));
            GC.KeepAlive(this); // whose finalizer would free it
        }

        private void Check(ErrorCode status)
        {
            string? message = status == ErrorCode.None ? null : Marshal.PtrToStringUTF8(folk_error(handle));
            GC.KeepAlive(this);
            if (message != null)
            {
                throw new FolkException(status, message);
            }
        }

        [DllImport(Library)]
        private static extern int folk_version();

        [DllImport(Library)]
        private static extern ulong folk_create();

        [DllImport(Library)]
        private static extern ErrorCode folk_free(ulong world);

        [DllImport(Library)]
        private static extern IntPtr folk_error(ulong world);

        [DllImport(Library)]
        private static extern ErrorCode folk_request(ulong world, ref byte request, out IntPtr result);

        [DllImport(Library)]
        private static extern ErrorCode folk_advance(ulong world, double seconds);

        [DllImport(Library)]
        private static extern ErrorCode folk_poses(
            ulong world, ref byte kind, ref AgentPose poses, nuint capacity, out nuint count);

        [DllImport(Library)]
        private static extern ErrorCode folk_numbers(
            ulong world, ref byte kind, ref byte field, ref double numbers, nuint capacity, out nuint count);

        [DllImport(Library)]
        private static extern ErrorCode folk_poll(
            ulong world, ref WorldEvent events, nuint capacity, out nuint count, out IntPtr details);

        [DllImport(Library)]
        private static extern IntPtr folk_text_of(ulong world, int name);
    }
}
