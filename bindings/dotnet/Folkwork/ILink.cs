using System;
using System.Collections.Generic;

namespace Folkwork
{
    /// <summary>The way to an engine: the calls of each frame, and JSON for all the rest.</summary>
    internal interface ILink : IDisposable
    {
        /// <summary>Returns a request's result, which lasts until the next call.</summary>
        Span<byte> Ask(ReadOnlySpan<byte> request);

        void Advance(double seconds);

        int ReadPoses(Span<AgentPose> poses, string kind);

        int ReadNumbers(Span<double> numbers, string kind, string field);

        /// <summary>Fills events, and adds the texts that they point into to details.</summary>
        int Poll(Span<WorldEvent> events, Bytes details);

        /// <summary>Adds the texts of those names that the list, which starts with "", lacks.</summary>
        void ReadNames(List<string> names);
    }
}
