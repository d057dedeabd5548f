package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/converter"

	"github.com/folkwork/folkwork/internal/store"
)

// The states of a study.
const (
	stateRunning   = "running"
	stateDone      = "done"
	stateFailed    = "failed"
	stateCancelled = "cancelled"
)

// A status is how a study stands.
type status struct {
	ID       string    `json:"id"`
	State    string    `json:"state"`
	Runs     int       `json:"runs"`
	Expected int       `json:"expected"`
	Started  time.Time `json:"started"`
	Command  string    `json:"command"`
	Error    string    `json:"error,omitempty"`

	plan plan
	beat time.Time // the driver's last heartbeat
}

func (s *server) describe(ctx context.Context, id string) (*status, error) {
	found, err := s.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return nil, err
	}
	info := found.RawResponse.WorkflowExecutionInfo
	if info.Type.Name != studyType {
		return nil, serviceerror.NewNotFound("not a study")
	}
	st := &status{ID: id, State: stateRunning, Started: info.StartTime.AsTime()}
	if err := s.readInput(ctx, id, &st.plan); err != nil {
		return nil, err
	}
	var p progress
	if info.Status == enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
		for _, driver := range found.RawResponse.PendingActivities {
			st.beat = driver.LastHeartbeatTime.AsTime()
			_ = converter.GetDefaultDataConverter().FromPayloads(driver.HeartbeatDetails, &p) // there may be none yet
		}
	} else if err := s.GetWorkflow(ctx, id, info.Execution.RunId).Get(ctx, &p); err == nil {
		st.State = stateDone
	} else if isStopped(err) {
		st.State = stateCancelled
	} else if passing(err) {
		return nil, err
	} else {
		st.State, st.Error = stateFailed, reason(err)
	}
	st.Runs, st.Expected, st.Command = p.Runs, p.Expected, st.plan.Command
	return st, nil
}

var errNoStudy = errors.New("there is no study")

// find is describe for a study that the user has named.
func (s *server) find(ctx context.Context, id string) (*status, error) {
	st, err := s.describe(ctx, id)
	if isMissing(err) {
		return nil, fmt.Errorf("%w %q; 'folk-cluster status' lists them", errNoStudy, id)
	}
	return st, s.explain(ctx, err)
}

// list returns the names of up to so many workflows that match a query, the latest first.
// It may be a moment out of date.
func (s *server) list(ctx context.Context, query string, most int) (ids []string, err error) {
	request := &workflowservice.ListWorkflowExecutionsRequest{Query: query}
	for len(ids) < most {
		page, err := s.ListWorkflow(ctx, request)
		if err != nil {
			return nil, s.explain(ctx, err)
		}
		for _, found := range page.Executions {
			ids = append(ids, found.Execution.WorkflowId)
		}
		if request.NextPageToken = page.NextPageToken; len(page.NextPageToken) == 0 {
			break
		}
	}
	return ids[:min(len(ids), most)], nil
}

// An overview is what the status command prints.
type overview struct {
	Studies []*status `json:"studies"`
	Workers []member  `json:"workers"`
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status [STUDY...]", Short: "List the latest studies, and the workers",
		RunE: func(_ *cobra.Command, ids []string) error {
			s, err := a.connect(slog.DiscardHandler)
			if err != nil {
				return err
			}
			defer s.Close()
			o, err := s.overview(a.Context, ids)
			if err != nil {
				return err
			}
			return a.Print(o, func(w io.Writer) { o.print(w, s) })
		},
	}
}

// overview describes the studies that are named, or else the latest.
func (s *server) overview(ctx context.Context, named []string) (o overview, err error) {
	const latest = 50
	ids := named
	if len(named) == 0 {
		if ids, err = s.list(ctx, "WorkflowType = '"+studyType+"'", latest); err != nil {
			return o, err
		}
	}
	o.Studies = []*status{}
	for i, id := range ids {
		if slices.Contains(ids[:i], id) { // it was started more than once
			continue
		}
		if st, err := s.find(ctx, id); err == nil {
			o.Studies = append(o.Studies, st)
		} else if len(named) > 0 || !errors.Is(err, errNoStudy) {
			return o, err
		}
	}
	o.Workers, err = s.roll(ctx)
	return o, err
}

func (o overview) print(w io.Writer, s *server) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(o.Studies) == 0 {
		fmt.Fprintln(table, "There are no studies.")
	} else {
		fmt.Fprintln(table, "study\tstate\truns\tstarted\tcommand")
	}
	for _, st := range o.Studies {
		runs := fmt.Sprint(st.Runs)
		if st.State == stateRunning && st.Expected > 0 {
			runs += fmt.Sprint(" of ", st.Expected)
		} else if st.State == stateFailed || st.State == stateCancelled {
			runs = ""
		}
		started := st.Started.Local().Format(time.DateTime)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", store.Plain(st.ID), st.State, runs, started, store.Plain(st.Command))
	}
	_ = table.Flush()
	for _, st := range o.Studies {
		if st.Error != "" {
			fmt.Fprintf(w, "\n%s: %s\n", store.Plain(st.ID), store.Plain(st.Error))
		}
	}

	if len(o.Workers) == 0 {
		fmt.Fprintf(w, "\nThe task queue %q has no workers.\n", s.queue)
		return
	}
	fmt.Fprintln(table, "\nworker, seen lately\tcores\tengine")
	for _, m := range o.Workers {
		engine := m.Engine
		if engine != s.engine {
			engine += ", which is not this one"
		}
		fmt.Fprintf(table, "%s\t%d\t%s\n", store.Plain(m.Name), m.Cores, store.Plain(engine))
	}
	_ = table.Flush()
}
