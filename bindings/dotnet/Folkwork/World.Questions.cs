using System.Linq;

namespace Folkwork
{
    // No question changes the run, even when it fails.
    public sealed partial class World
    {
        /// <summary>Returns the hash of the world's state, as "folk run" prints it.</summary>
        public string Digest() => Ask(writer.Begin("digest"), "digest").Text;

        /// <summary>
        /// Returns a field. It also reads what a script can, such as "action" or "saying". For "person" it
        /// gives an id for <see cref="Person"/>.
        /// </summary>
        public Value Get(Agent agent, string field) =>
            Ask(writer.Begin("get").With("agent", agent.Id).With("field", field), "value");

        /// <summary>Returns the answer of one of the script's functions, which may only read.</summary>
        public Value Call(string function, params Value[] args) =>
            Ask(writer.Begin("call").With("function", function).WithArgs(args), "value");

        /// <summary>Returns somebody in the society: their attributes, "agent", "story" and "ties".</summary>
        public Value Person(int id) => Ask(writer.Begin("get_person").With("person", id), "value");

        /// <summary>Lists the ties of a layer that an agent believes in: "from", "to" and "strength".</summary>
        public Value Beliefs(Agent agent, string layer) =>
            Ask(writer.Begin("get_beliefs").With("agent", agent.Id).With("layer", layer), "value");

        /// <summary>
        /// Returns the turning points of the walk that an agent of a kind would take, or none if there is no
        /// way, and its cost, which is in seconds at a speed of 1.
        /// </summary>
        public ((double X, double Y)[] Points, double Cost) FindPath(
            string kind, (double X, double Y) from, (double X, double Y) to)
        {
            writer.Begin("find_path").With("kind", kind);
            writer.With("from", Value.List(from.X, from.Y)).With("to", Value.List(to.X, to.Y));
            Value way = JsonReader.Read(Ask(writer));
            return (way["points"].Items.Select(p => (p[0].Number, p[1].Number)).ToArray(), way["cost"].Number);
        }
    }
}
