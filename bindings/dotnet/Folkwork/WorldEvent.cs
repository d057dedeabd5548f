using System;
using System.Runtime.InteropServices;

namespace Folkwork
{
    /// <summary>The types of <see cref="WorldEvent"/>.</summary>
    [Flags]
    public enum EventTypes
    {
        /// <summary>No type.</summary>
        None = 0,
        /// <summary>An agent is spawned.</summary>
        Spawned = 1 << 0,
        /// <summary>An agent is removed.</summary>
        Removed = 1 << 1,
        /// <summary>The Stage of the action Name starts.</summary>
        Began = 1 << 2,
        /// <summary>The action ends. The detail is done, failed or interrupted.</summary>
        Ended = 1 << 3,
        /// <summary>The stage of the action is interrupted.</summary>
        Cut = 1 << 4,
        /// <summary>The script sets the action aside.</summary>
        Suspended = 1 << 5,
        /// <summary>The script takes the action up again.</summary>
        Resumed = 1 << 6,
        /// <summary>The message Name arrives From an agent.</summary>
        Received = 1 << 7,
        /// <summary>The script emits Name.</summary>
        Emitted = 1 << 8,
        /// <summary>The script prints the detail.</summary>
        Printed = 1 << 9,
        /// <summary>An isolated run goes on past the error in the detail.</summary>
        Fault = 1 << 10,
        /// <summary>Events have been dropped, since too many were waiting.</summary>
        Lost = 1 << 11,
        /// <summary>Every type.</summary>
        All = (1 << 12) - 1,
    }

    /// <summary>Something that has happened. <see cref="World.DetailOf"/> gives its text or arguments.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WorldEvent
    {
        /// <summary>When, in seconds.</summary>
        public double Time { get; }

        /// <summary>Its one type.</summary>
        public EventTypes Type { get; }

        /// <summary>To whom it has happened.</summary>
        public Agent Agent { get; }

        /// <summary>The sender of a message.</summary>
        public Agent From { get; }

        /// <summary>The action, the message, or what the script has emitted.</summary>
        public Name Name { get; }

        /// <summary>The stage of the action.</summary>
        public Name Stage { get; }

        internal int Detail { get; }
    }
}
