using System;
using System.Collections.Generic;
using System.Linq;

namespace Folkwork
{
    /// <summary>Where a scenario's files are. A string converts to the source at that path.</summary>
    public sealed class Source
    {
        private Source(string key, Value value) => (Key, Value) = (key, value);

        internal string Key { get; }

        internal Value Value { get; }

        /// <summary>A folder with a world.yaml, or a YAML file.</summary>
        public static Source FromPath(string path) => new Source("scenario", System.IO.Path.GetFullPath(path));

        /// <summary>A world.yaml and the files that it names, by their paths from its folder, with slashes.</summary>
        public static Source FromFiles(IEnumerable<KeyValuePair<string, byte[]>> files) =>
            new Source("binary", Value.Record(files.ToDictionary(f => f.Key, f => (Value)Convert.ToBase64String(f.Value))));

        /// <summary>See <see cref="FromPath"/>.</summary>
        public static implicit operator Source(string path) => FromPath(path);
    }
}
