#include "textflag.h"

// Subtraction stops at 0, so max(a, b) is a - b + b, and |a - b| is a - b or b - a.
#define MAX(from, to) PSUBUSW from, to; PADDW from, to
#define GAPS(at, to) MOVOU at(SI), to; MOVOU at(DI), X2; MOVO to, X3; PSUBUSW X2, to; PSUBUSW X3, X2; POR X2, to

// func widestGap(a, b *bearings) int
TEXT ·widestGap(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	GAPS(0, X0)
	GAPS(16, X1)
	MAX(X1, X0)

	// Fold eight gaps into four, two and one.
	PSHUFD  $0x4e, X0, X1
	MAX(X1, X0)
	PSHUFD  $0xb1, X0, X1
	MAX(X1, X0)
	PSHUFLW $0xb1, X0, X1
	MAX(X1, X0)
	PEXTRW  $0, X0, AX
	MOVQ    AX, ret+16(FP)
	RET
