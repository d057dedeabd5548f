// Package hosttest checks that every host gives the same world as the folk command, and
// that each package works once it is installed. Its tests need outside programs, so they
// are behind the build tag "hosts".
//
// Each host starts the village example with seed 1, follows testdata/village.play, and
// must end on the digest that "folk run" gives. A line of that file is one of these, with
// single spaces between the words:
//
//	advance COUNT SECONDS   advance COUNT times by SECONDS
//	message TO NAME ARGS    apply a message now; ARGS, the rest of the line, is a JSON list
//	edit TO NAME ARGS       apply an edit in the same way
//	reload                  save the world, and go on from the save
package hosttest
