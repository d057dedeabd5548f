package syntax

// Walk visits node and then, if visit returns true, its children in source
// order. The name of a method is not a child of its call.
func Walk(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	switch n := node.(type) {
	case *Index:
		walk(visit, n.Object, n.Key)
	case *Call:
		walk(visit, n.Func)
		walk(visit, n.Args...)
	case *Function:
		walk(visit, n.Body...)
	case *Table:
		for _, item := range n.Items {
			walk(visit, item.Key, item.Value)
		}
	case *Binary:
		walk(visit, n.Left, n.Right)
	case *Unary:
		walk(visit, n.Operand)
	case *Paren:
		walk(visit, n.Inner)
	case *Local:
		walk(visit, n.Values...)
	case *LocalFunction:
		walk(visit, n.Func)
	case *Assign:
		walk(visit, n.Targets...)
		walk(visit, n.Values...)
	case *Do:
		walk(visit, n.Body...)
	case *While:
		walk(visit, n.Cond)
		walk(visit, n.Body...)
	case *Repeat:
		walk(visit, n.Body...)
		walk(visit, n.Cond)
	case *If:
		for _, clause := range n.Clauses {
			walk(visit, clause.Cond)
			walk(visit, clause.Body...)
		}
		walk(visit, n.Else...)
	case *NumericFor:
		walk(visit, n.Start, n.Limit, n.Step)
		walk(visit, n.Body...)
	case *GenericFor:
		walk(visit, n.Values...)
		walk(visit, n.Body...)
	case *Return:
		walk(visit, n.Values...)
	}
}

func walk[N Node](visit func(Node) bool, nodes ...N) {
	for _, node := range nodes {
		Walk(node, visit)
	}
}

// Path spells a name or a chain of named fields, such as "a.b.c". It is empty
// for any other expression.
func Path(e Expr) string {
	switch e := e.(type) {
	case *Name:
		return e.Name
	case *Index:
		if key, ok := e.Key.(*String); ok {
			if object := Path(e.Object); object != "" {
				return object + "." + key.Value
			}
		}
	}
	return ""
}
