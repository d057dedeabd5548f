using System;
using System.Collections.Generic;
using System.Linq;

namespace Folkwork
{
    /// <summary>
    /// Holds one run of a scenario. One thread at a time may use it, and different worlds run in parallel.
    /// A call that fails throws <see cref="FolkException"/>.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        private readonly JsonWriter writer = new JsonWriter();
        private ILink? link;

        private World(ILink link) => this.link = link;

        private ILink Link => link ?? throw new ObjectDisposedException(nameof(World));

        /// <summary>Makes an empty world that runs in this process, through libfolk.</summary>
        public static World InProcess() => new World(new LibraryLink());

        /// <summary>Makes an empty world in a process of its own, whose crash cannot end the game.</summary>
        /// <param name="folk">The folk command: its path, or a name on PATH.</param>
        public static World InChildProcess(string folk = "folk") => new World(new ProcessLink(folk));

        /// <summary>Frees the world, and ends its process if it has one.</summary>
        public void Dispose()
        {
            link?.Dispose();
            link = null;
        }

        /// <summary>Starts a scenario in place of whatever the world held. The seed is below 2^53.</summary>
        public void Open(Source scenario, ulong seed = 1, IReadOnlyDictionary<string, Value>? parameters = null) =>
            Ask(writer.Begin("open").With(scenario.Key, scenario.Value).With("seed", seed).With("params", Value.Record(parameters)));

        /// <summary>Returns a save, which holds the scenario too. "folk resume" reads the same bytes.</summary>
        public byte[] Save() => Convert.FromBase64String(Ask(writer.Begin("save"), "save").Text);

        /// <summary>Continues a save in place of whatever the world held.</summary>
        /// <param name="save">What <see cref="Save"/> has returned.</param>
        /// <param name="patch">An edited scenario to use in place of the saved one.</param>
        /// <param name="parameters">Params to change.</param>
        /// <param name="allowLoss">Whether saved data that the scenario has no place for may be dropped.</param>
        /// <returns>What was done to fit the save to the patch.</returns>
        public IReadOnlyList<string> Load(
            ReadOnlySpan<byte> save, Source? patch = null, IReadOnlyDictionary<string, Value>? parameters = null,
            bool allowLoss = false)
        {
            writer.Begin("load").With("save", Convert.ToBase64String(save));
            writer.With("params", Value.Record(parameters)).With("allow_loss", allowLoss);
            Value changes = Ask(patch == null ? writer : writer.With(patch.Key, patch.Value), "changes");
            return changes.Form == Form.Nil ? Array.Empty<string>() : changes.Items.Select(c => c.Text).ToArray();
        }

        /// <summary>Returns the result of any request of the protocol, such as "measures".</summary>
        public Value Request(string op, IReadOnlyDictionary<string, Value>? members = null)
        {
            writer.Begin(op);
            foreach (var (key, value) in members ?? new Dictionary<string, Value>())
            {
                writer.With(key, value);
            }
            return JsonReader.Read(Ask(writer));
        }

        private Span<byte> Ask(JsonWriter request) => Link.Ask(request.End());

        private Value Ask(JsonWriter request, string member) => JsonReader.ReadMember(Ask(request), member);
    }
}
