package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/sim"
)

const traceSchema = `
CREATE TABLE events (time REAL, event INTEGER, cause INTEGER, type TEXT, agent INTEGER, kind TEXT,
	action TEXT, stage TEXT, outcome TEXT, name TEXT, sender INTEGER, args TEXT);
CREATE TABLE agents (id INTEGER PRIMARY KEY, kind TEXT, name TEXT, spawned REAL, removed REAL);`

const traceIndexes = `
CREATE INDEX "events by id" ON events (event);
CREATE INDEX "events by agent" ON events (agent, time);`

// Past these, emitted records are in the table of events alone.
const maxEmitTables, maxEmitColumns = 500, 500

// A TraceDatabase gathers a run's trace as tables: events, agents, and one for each name
// that the script emits.
type TraceDatabase struct {
	db             *Database
	events, agents *sql.Stmt
	living         map[int64]sim.Agent
	emitted        map[string]*emitTable
	tableNames     []string
	err            error // the first
}

// An emitTable gains a column for each key that it meets.
type emitTable struct {
	name          string
	keys, columns []string // the columns start with those that every table has
	insert        *sql.Stmt
}

var emitColumns = []string{"time", "event", "agent"}

// NewTraceDatabase returns an empty trace. The caller defers [TraceDatabase.Discard].
func NewTraceDatabase() (*TraceDatabase, error) {
	db, err := NewDatabase()
	if err != nil {
		return nil, err
	}
	t := &TraceDatabase{db: db, living: map[int64]sim.Agent{}, emitted: map[string]*emitTable{},
		tableNames: []string{"events", "agents", "events by id", "events by agent"}}
	t.exec(traceSchema)
	t.events, t.agents = t.prepare("events", 12), t.prepare("agents", 5)
	return t, nil
}

func (t *TraceDatabase) exec(query string) {
	if t.err == nil {
		_, t.err = t.db.Exec(query)
	}
}

func (t *TraceDatabase) prepare(table string, columns int) (insert *sql.Stmt) {
	if t.err == nil {
		insert, t.err = t.db.Prepare(fmt.Sprintf("INSERT INTO %s VALUES (?%s)", Identifier(table), strings.Repeat(", ?", columns-1)))
	}
	return insert
}

func (t *TraceDatabase) insert(into *sql.Stmt, cells ...any) {
	if t.err == nil {
		_, t.err = into.Exec(cells...)
	}
}

// Record is the watcher. Errors are left for WriteTo to report.
func (t *TraceDatabase) Record(r sim.Record) {
	line := lineOf(r)
	var args any
	if len(r.Args) > 0 {
		args = asJSON(r.Args)
	}
	t.insert(t.events, line.Time, int64(line.Event), int64(line.Cause), line.Type, line.Agent, orNull(line.Kind),
		orNull(line.Action), orNull(line.Stage), orNull(line.Outcome), orNull(line.Name), line.From, args)
	if r.What == sim.Removed {
		delete(t.living, line.Agent)
		t.addAgent(r.Agent, line.Time)
	} else if r.Agent.Alive() && line.Agent != 0 {
		t.living[line.Agent] = r.Agent
	}
	if r.What == sim.Emitted {
		t.emit(line)
	}
}

func (t *TraceDatabase) addAgent(a sim.Agent, removed any) {
	var name any
	if f := a.Kind().FieldNamed("name"); f != nil {
		name = sqlValue(f.Get(a))
	}
	t.insert(t.agents, a.ID(), a.Kind().Name(), name, a.Born().Seconds(), removed)
}

func (t *TraceDatabase) emit(line traceLine) {
	table := t.emitted[line.Name]
	if table == nil && len(t.emitted) == maxEmitTables {
		return
	} else if table == nil {
		name := line.Name
		if strings.HasPrefix(strings.ToLower(name), "sqlite_") { // which SQLite keeps for itself
			name = "_" + name
		}
		table = &emitTable{name: unusedName(name, t.tableNames), columns: slices.Clone(emitColumns)}
		t.emitted[line.Name], t.tableNames = table, append(t.tableNames, table.name)
		t.exec(fmt.Sprintf("CREATE TABLE %s (time REAL, event INTEGER, agent INTEGER)", Identifier(table.name)))
	}
	cells := append([]any{line.Time, int64(line.Event), line.Agent}, make([]any, len(table.keys))...)
	put := func(key, value sim.Value) {
		name := cmp.Or(key.Text(), key.String())
		if i := slices.Index(table.keys, name); i >= 0 {
			cells[len(emitColumns)+i] = sqlValue(value)
		} else if len(table.keys) < maxEmitColumns {
			column := unusedName(name, table.columns)
			table.keys, table.columns, table.insert = append(table.keys, name), append(table.columns, column), nil
			t.exec(fmt.Sprintf("ALTER TABLE %s ADD COLUMN %s", Identifier(table.name), Identifier(column)))
			cells = append(cells, sqlValue(value))
		}
	}
	if len(line.Args) > 0 && line.Args[0].Table() != nil {
		for key, value := range line.Args[0].Table().All() {
			put(key, value)
		}
	} else if len(line.Args) > 0 {
		put(sim.ValueOf("value"), line.Args[0])
	}
	if table.insert == nil {
		table.insert = t.prepare(table.name, len(cells))
	}
	t.insert(table.insert, cells...)
}

// sqlValue gives an agent as its id, and a table as JSON.
func sqlValue(v sim.Value) any {
	if v.Form() == sim.AgentForm {
		return v.Agent().ID()
	} else if v.Table() != nil {
		return asJSON(v)
	}
	return v.Any()
}

func asJSON(v any) string {
	text, _ := json.Marshal(v) // values always can be
	return string(text)
}

func orNull(text string) sql.NullString { return sql.NullString{String: text, Valid: text != ""} }

// WriteTo adds the agents who are still alive, and writes the database.
func (t *TraceDatabase) WriteTo(w io.Writer) (int64, error) {
	for _, id := range slices.Sorted(maps.Keys(t.living)) {
		if a := t.living[id]; a.Alive() {
			t.addAgent(a, nil)
		}
	}
	if t.exec(traceIndexes); t.err != nil {
		return 0, t.err
	}
	return t.db.WriteTo(w)
}

// Discard removes what has been gathered.
func (t *TraceDatabase) Discard() { t.db.Discard() }
