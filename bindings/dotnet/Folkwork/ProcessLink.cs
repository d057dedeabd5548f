using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Folkwork
{
    /// <summary>An engine in a child process, "folk pipe --packets", which ends when its input does.</summary>
    internal sealed class ProcessLink : ILink
    {
        private readonly Process child;
        private readonly Stream input, output;
        private readonly Bytes packet = new Bytes(), answer = new Bytes();

        public ProcessLink(string folk)
        {
            try
            {
                child = Process.Start(new ProcessStartInfo(folk, "pipe --packets")
                {
                    UseShellExecute = false,
                    CreateNoWindow = true,
                    RedirectStandardInput = true,
                    RedirectStandardOutput = true,
                    StandardInputEncoding = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false),
                });
            }
            catch (Win32Exception e)
            {
                throw new FolkException(ErrorCode.Gone, $"cannot start {folk}: {e.Message}", e);
            }
            (input, output) = (child.StandardInput.BaseStream, child.StandardOutput.BaseStream);
        }

        /// <summary>The first byte of a packet, as internal/protocol/direct.go has it.</summary>
        private enum Question { Advance = 1, Poses, Numbers, Poll, Names, Result }

        public void Dispose()
        {
            try
            {
                input.Dispose();
                if (!child.WaitForExit(2000))
                {
                    child.Kill();
                }
            }
            catch (Exception e) when (e is IOException or InvalidOperationException)
            {
                // It has ended already.
            }
            output.Dispose();
            child.Dispose();
        }

        public Span<byte> Ask(ReadOnlySpan<byte> request)
        {
            Begin(Question.Result).Add(request);
            return Exchange();
        }

        public void Advance(double seconds)
        {
            BinaryPrimitives.WriteInt64LittleEndian(Begin(Question.Advance).Extend(8), BitConverter.DoubleToInt64Bits(seconds));
            Exchange();
        }

        public int ReadPoses(Span<AgentPose> poses, string kind)
        {
            Begin(Question.Poses).Add(kind);
            return Fill(poses, Exchange());
        }

        public int ReadNumbers(Span<double> numbers, string kind, string field)
        {
            Begin(Question.Numbers).Add(kind).Add('\0').Add(field);
            return Fill(numbers, Exchange());
        }

        public int Poll(Span<WorldEvent> events, Bytes details)
        {
            BinaryPrimitives.WriteInt32LittleEndian(Begin(Question.Poll).Extend(4), events.Length);
            Span<byte> body = Exchange();
            int end = 8 + MemoryMarshal.AsBytes(events[..BinaryPrimitives.ReadInt32LittleEndian(body)]).Length;
            details.Add(body[end..]);
            return Fill(events, body[8..end]);
        }

        public void ReadNames(List<string> names)
        {
            BinaryPrimitives.WriteInt32LittleEndian(Begin(Question.Names).Extend(4), names.Count);
            for (Span<byte> rest = Exchange(); !rest.IsEmpty; rest = rest[(rest.IndexOf((byte)0) + 1)..])
            {
                names.Add(Bytes.TextIn(rest));
            }
        }

        /// <summary>Copies as many items as fit, and returns how many there are.</summary>
        private static int Fill<T>(Span<T> items, ReadOnlySpan<byte> all) where T : struct
        {
            Span<byte> room = MemoryMarshal.AsBytes(items);
            all[..Math.Min(all.Length, room.Length)].CopyTo(room);
            return MemoryMarshal.Cast<byte, T>(all).Length;
        }

        private Bytes Begin(Question question)
        {
            packet.Clear().Extend(5)[4] = (byte)question;
            return packet;
        }

        private Span<byte> Exchange()
        {
            BinaryPrimitives.WriteInt32LittleEndian(packet.Span, packet.Span.Length - 4);
            Span<byte> body;
            try
            {
                input.Write(packet.Span);
                input.Flush();
                body = Receive(BinaryPrimitives.ReadInt32LittleEndian(Receive(4)));
            }
            catch (IOException e)
            {
                throw new FolkException(ErrorCode.Gone, "the world's process has ended", e);
            }
            return body[0] == 0 ? body[1..] : throw new FolkException((ErrorCode)body[0], Encoding.UTF8.GetString(body[1..]));
        }

        private Span<byte> Receive(int count)
        {
            for (Span<byte> room = answer.Clear().Extend(count); !room.IsEmpty;)
            {
                int read = output.Read(room);
                room = read > 0 ? room[read..] : throw new EndOfStreamException();
            }
            return answer.Span;
        }
    }
}
