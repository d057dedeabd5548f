#include "textflag.h"

#define LE $0x12
#define GE $0x1d

// func compareAVX(a, b *[64]float64, n int, slack float64) (atLeast, atMost uint64)
TEXT ·compareAVX(SB), NOSPLIT, $0-48
	MOVQ         a+0(FP), SI
	MOVQ         b+8(FP), DI
	MOVQ         n+16(FP), CX
	VBROADCASTSD slack+24(FP), Y0
	XORL         AX, AX
	XORL         BX, BX
	DECQ         CX
	ANDQ         $60, CX

	// Four lanes a turn, from the last to the first.
loop:
	VMOVUPD   (SI)(CX*8), Y1
	VMOVUPD   (DI)(CX*8), Y2
	VSUBPD    Y0, Y2, Y3
	VADDPD    Y0, Y2, Y2
	VCMPPD    GE, Y3, Y1, Y3
	VCMPPD    LE, Y2, Y1, Y2
	VMOVMSKPD Y3, R8
	VMOVMSKPD Y2, R9
	SHLQ      $4, AX
	SHLQ      $4, BX
	ORQ       R8, AX
	ORQ       R9, BX
	SUBQ      $4, CX
	JGE       loop

	VZEROUPPER
	MOVQ AX, atLeast+32(FP)
	MOVQ BX, atMost+40(FP)
	RET
