using System;
using System.Collections.Generic;
using System.Linq;

namespace Folkwork
{
    // What a game calls in each frame.
    public sealed partial class World
    {
        // The protocol's names for the types of event, by bit.
        private static readonly string[] EventNames =
        {
            "spawn", "remove", "stage", "end", "interrupt", "suspend", "resume", "message", "emit", "print", "fault", "lost",
        };

        private readonly List<string> names = new List<string> { "" };
        private readonly Bytes details = new Bytes();

        /// <summary>The time, in seconds.</summary>
        public double Now => Ask(writer.Begin("state"), "time").Number;

        /// <summary>Whether the run has ended, or has nothing pending.</summary>
        public bool Done => Ask(writer.Begin("state"), "done").Bool;

        /// <summary>
        /// Lets some seconds pass, up to the scenario's own limit. How time is cut into slices never changes
        /// what happens.
        /// </summary>
        public void Advance(double seconds) => Link.Advance(seconds);

        /// <summary>Fills a buffer with the agents of a kind, or with all, in id order.</summary>
        /// <returns>How many there are, which may be more than fit.</returns>
        public int ReadPoses(Span<AgentPose> poses, string kind = "") => Link.ReadPoses(poses, kind);

        /// <summary>
        /// Is <see cref="ReadPoses"/> for one field. A bool is 0 or 1, a choice is its place from 0, and an
        /// agent is its id or 0.
        /// </summary>
        public int ReadNumbers(Span<double> numbers, string kind, string field) => Link.ReadNumbers(numbers, kind, field);

        /// <summary>
        /// Chooses the types that are kept for <see cref="Poll"/>, beside Fault and Lost. Call it before
        /// <see cref="Open"/> to hear what setup does.
        /// </summary>
        public void Listen(EventTypes types)
        {
            IEnumerable<string> chosen = EventNames.Where((_, bit) => types.HasFlag((EventTypes)(1 << bit)));
            Ask(writer.Begin("listen").With("types", Value.List(chosen.Select(name => (Value)name).ToArray())));
        }

        /// <summary>Fills a buffer with the oldest events that have not been polled.</summary>
        /// <returns>How many it has filled. If that is all of the buffer, more may be waiting.</returns>
        public int Poll(Span<WorldEvent> events) => Link.Poll(events, details.Clear());

        /// <summary>
        /// Returns the text of an event of the latest poll, or else its arguments as JSON for
        /// <see cref="Value.Parse"/>, or "".
        /// </summary>
        public string DetailOf(in WorldEvent e) => e.Detail == 0 ? "" : Bytes.TextIn(details.Span[e.Detail..]);

        /// <summary>Spells a name. It is the same string each time, whatever is opened or loaded.</summary>
        public string TextOf(Name name)
        {
            if ((int)name >= names.Count)
            {
                Link.ReadNames(names);
            }
            return names[(int)name];
        }
    }
}
