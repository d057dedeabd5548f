using System.Runtime.InteropServices;

namespace Folkwork
{
    /// <summary>
    /// The name of a kind, action, stage, message or event, as a number. <see cref="World.TextOf"/> spells it.
    /// </summary>
    public enum Name
    {
        /// <summary>The empty name.</summary>
        None,
    }

    /// <summary>What it takes to draw an agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentPose
    {
        /// <summary>Whose pose it is.</summary>
        public Agent Agent { get; }

        /// <summary>Its kind.</summary>
        public Name Kind { get; }

        /// <summary>What it is doing, if anything.</summary>
        public Name Action { get; }

        /// <summary>The stage of that action.</summary>
        public Name Stage { get; }

        /// <summary>Tiles from the left, or NaN off the map.</summary>
        public double X { get; }

        /// <summary>Tiles from the top, or NaN off the map.</summary>
        public double Y { get; }

        /// <summary>With <see cref="FaceY"/>, the way that it faces, of length 1.</summary>
        public float FaceX { get; }

        /// <summary>See <see cref="FaceX"/>.</summary>
        public float FaceY { get; }

        /// <summary>The share of its stage that has gone by.</summary>
        public float Progress { get; }

        /// <summary>The frame of its sprite.</summary>
        public int Frame { get; }
    }
}
