#include "textflag.h"

// PAIR compares the two lanes at an offset from CX, leaving all ones where
// a ≥ b-slack in low, and where a ≤ b+slack in high.
#define PAIR(offset, low, high) \
	MOVUPD offset(SI)(CX*1), high \
	MOVUPD offset(DI)(CX*1), low  \
	MOVAPD low, X1                \
	SUBPD  X0, low                \
	ADDPD  X0, X1                 \
	CMPPD  high, low, $2          \
	CMPPD  X1, high, $2

// func compare(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64)
TEXT ·compare(SB), NOSPLIT, $0-48
	MOVQ     a+0(FP), SI
	MOVQ     b+8(FP), DI
	MOVSD    slack+24(FP), X0
	UNPCKLPD X0, X0
	XORL     AX, AX
	XORL     BX, BX
	MOVQ     n+16(FP), CX
	DECQ     CX
	ANDQ     $60, CX
	SHLQ     $3, CX

	// Four lanes a turn, from the last to the first.
loop:
	PAIR(0, X2, X3)
	PAIR(16, X4, X5)
	SHUFPS   $0x88, X4, X2
	SHUFPS   $0x88, X5, X3
	MOVMSKPS X2, R8
	MOVMSKPS X3, R9
	SHLQ     $4, AX
	SHLQ     $4, BX
	ORQ      R8, AX
	ORQ      R9, BX
	SUBQ     $32, CX
	JGE      loop

	MOVQ AX, atLeast+32(FP)
	MOVQ BX, atMost+40(FP)
	RET
