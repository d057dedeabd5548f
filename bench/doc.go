// Package bench measures Folkwork beside bare loops and other engines. It is a
// module of its own, so that those engines stay out of users' dependencies.
package bench
