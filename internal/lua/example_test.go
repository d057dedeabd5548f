package lua_test

import (
	"fmt"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
)

func Example() {
	chunk, err := syntax.Parse("greet.lua", `
local greetings = {en = "Hello", fr = "Bonjour"}
function greet(language, name)
  return ("%s, %s!"):format(greetings[language], name:upper())
end`)
	if err != nil {
		panic(err)
	}
	program := lua.NewProgram(lua.Options{})
	thread := program.NewThread(nil)
	if _, err := thread.Run(chunk); err != nil {
		panic(err)
	}
	program.Freeze()

	greet := program.Globals().Field("greet")
	thread.Begin(lua.Budget{Steps: 1e6, Depth: 200, Memory: 1 << 20})
	fmt.Println(thread.Call(greet, lua.String("fr"), lua.String("Ada")))

	defer func() { fmt.Println(recover()) }()
	thread.Call(greet, lua.String("en"))
	// Output:
	// Bonjour, ADA!
	// greet.lua:4:55: attempt to index local 'name' (a nil value)
	//     4 |   return ("%s, %s!"):format(greetings[language], name:upper())
	//       |                                                       ^
	//   in function 'greet' at greet.lua:4
}
