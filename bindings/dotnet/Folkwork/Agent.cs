using System;

namespace Folkwork
{
    /// <summary>An agent, by its id, which holds across saves and is never used again.</summary>
    public readonly struct Agent : IEquatable<Agent>
    {
        /// <summary>Makes the agent with an id.</summary>
        public Agent(uint id) => Id = id;

        /// <summary>The world itself, which has fields and handlers too.</summary>
        public static Agent World => default;

        /// <summary>Its place in the order of spawning, from 1.</summary>
        public uint Id { get; }

        /// <summary>Whether two are the same agent.</summary>
        public static bool operator ==(Agent a, Agent b) => a.Id == b.Id;

        /// <summary>Whether two are different agents.</summary>
        public static bool operator !=(Agent a, Agent b) => a.Id != b.Id;

        /// <inheritdoc/>
        public bool Equals(Agent other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Agent other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"agent {Id}";
    }
}
