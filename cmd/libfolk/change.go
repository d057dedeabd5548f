package main

// #include "glue.h"
import "C"

import "github.com/folkwork/folkwork"

func apply(handle C.folk_world, in folkwork.Input, args text, spawned *C.uint32_t) C.folk_status {
	give(spawned, 0)
	return withRun(handle, true, func(_ *world, run *folkwork.Run) (err error) {
		if in.Args, err = readArgs(args); err != nil {
			return err
		}
		id, err := run.Apply(in)
		if err == nil {
			give(spawned, C.uint32_t(id))
		}
		return err
	})
}

//export folk_tell
func folk_tell(handle C.folk_world, to, message, args text) C.folk_status {
	return apply(handle, folkwork.Input{To: C.GoString(to), Message: C.GoString(message)}, args, nil)
}

//export folk_edit
func folk_edit(handle C.folk_world, to, edit, args text, spawned *C.uint32_t) C.folk_status {
	return apply(handle, folkwork.Input{To: C.GoString(to), Edit: C.GoString(edit)}, args, spawned)
}
