/* The latency of arithmetic: each operation needs the result of the last. */
#include "work/further.h"

enum { UNROLL = 8 };

/* The operands are hidden from the compiler, and chosen so that x never runs away. */
#define CHAIN(name, type, start, operand, step, hide)                                    \
	static void name(uint64_t n)                                                     \
	{                                                                                \
		volatile type first = (start), second = (operand);                       \
		type x = first, y = second;                                              \
		for (; n; n--) {                                                         \
			_Pragma("GCC unroll 8") for (int i = 0; i < UNROLL; i++)         \
			{                                                                \
				x = (step);                                              \
				hide;                                                    \
			}                                                                \
		}                                                                        \
		first = x;                                                               \
	}
#define INTEGERS(name, type, root)                                                       \
	CHAIN(name##_bit, type, 1, 5, x ^ y, KEEP(x))                                    \
	CHAIN(name##_add, type, 1, 5, x + y, KEEP(x))                                    \
	CHAIN(name##_mul, type, 3, 5, x *y, KEEP(x))                                     \
	CHAIN(name##_div, type, root, (type)(root) * (root), y / x, KEEP(x))             \
	CHAIN(name##_mod, type, root, (type)(root) * (root)-1, y % x + 1, KEEP(x))
#define REALS(type)                                                                      \
	CHAIN(type##_add, type, 1, 1e-3, x + y, (void)0)                                 \
	CHAIN(type##_mul, type, 1.7, -1, x *y, (void)0)                                  \
	CHAIN(type##_div, type, 1.7, 3.1, y / x, (void)0)

INTEGERS(integer, uint32_t, 46337)
INTEGERS(int64, uint64_t, 3037000493)
REALS(float)
REALS(double)

static void finish(struct tally *tally)
{
	report_cycles(tally->ns / (double)tally->ops / UNROLL);
}

#define OP(type, op, about)                                                              \
	{                                                                                \
#type "_" #op, #type " " #op, about, .run = type##_##op, finish,         \
		                                     .per_op = UNROLL, .detail = ""      \
	}

static const struct probe_case cases[] = {
    OP(integer, bit, "32-bit exclusive or."),
    OP(integer, add, "32-bit add."),
    OP(integer, mul, "32-bit multiply."),
    OP(integer, div, "Unsigned divide, with a 16-bit quotient."),
    OP(integer, mod, "That remainder, and an add to keep the chain going."),
    OP(int64, bit, "64-bit exclusive or."),
    OP(int64, add, "64-bit add."),
    OP(int64, mul, "64-bit multiply."),
    OP(int64, div, "Unsigned divide, with a 32-bit quotient."),
    OP(int64, mod, "That remainder, and an add."),
    OP(float, add, "Single-precision add."),
    OP(float, mul, "Single-precision multiply."),
    OP(float, div, "Single-precision divide."),
    OP(double, add, "Double-precision add."),
    OP(double, mul, "Double-precision multiply."),
    OP(double, div, "Double-precision divide."),
};

PROBE("lat_ops", "The latency of basic arithmetic.", HARDWARE, LATENCY, CASES(cases))
