module github.com/folkwork/folkwork/bench

go 1.26.0

require github.com/folkwork/folkwork v0.0.0

replace github.com/folkwork/folkwork => ../
