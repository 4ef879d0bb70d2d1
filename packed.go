package liarsdice

import (
	"math/bits"
	"slices"
)

// The types in this file keep small numbers in machine words, so that a Game
// and a MoveList fit in registers. They trust their callers to pass faces,
// seats and numbers that are in range. Taking a shift modulo 64 never changes
// it, and spares the compiler a check.

// perFace holds a number below 256 for each face. The numbers lie eleven bits
// apart, ones lowest, which leaves room to add and compare all of them at once.
// The examples write it as a list, from ones to sixes.
type perFace uint64

// oneEach is [1 1 1 1 1 1].
const oneEach perFace = 1 | 1<<11 | 1<<22 | 1<<33 | 1<<44 | 1<<55

func faceShift(f Face) uint { return (11*uint(f) - 11) % 64 }

// everyFace has n for every face.
func everyFace(n int) perFace { return oneEach * perFace(n) }

// around has one number for the faces below f, one for f and one for those
// above. So around(3, 9, 5, 4) is [9 9 5 4 4 4], which it adds up from
// [4 4 4 4 4 4], 5 times [1 1 0 0 0 0] and 1 times [0 0 1 0 0 0].
func around(f Face, lower, same, higher int) perFace {
	at := perFace(1) << faceShift(f)
	return everyFace(higher) + oneEach&(at-1)*perFace(lower-higher) + at*perFace(same-higher)
}

func (p perFace) of(f Face) int { return int(p >> faceShift(f) & 1023) }

func (p perFace) with(f Face, n int) perFace {
	return p + perFace(n-p.of(f))<<faceShift(f)
}

// upTo has 0 for the faces that a die with so many sides lacks.
func (p perFace) upTo(sides int) perFace { return p & (256<<faceShift(Face(sides)) - 1) }

// through returns, for each face, the run of numbers from p's to last's: its
// first number and its size, or zeros if there is none. It adds 256 so that no
// face goes below zero, and keeps the faces that still have that bit: 4 through
// 10 gives 256+6, a run of 7; 12 through 10 gives 254, and no run.
func (p perFace) through(last perFace) (first, size perFace) {
	const guard = 256 * oneEach
	diff := guard + last - p
	kept := diff & guard
	mask := kept - kept>>8
	return p & mask, (diff + oneEach) & mask
}

// firstFive adds up the numbers of faces 1 to 5. Multiplying by oneEach gives
// running totals, as [2 0 3 1 0 …] gives [2 2 5 6 6 …], but the sixth of those
// may not fit in the word.
func (p perFace) firstFive() int { return int(p * oneEach >> 44 & 1023) }

func (p perFace) sum() int { return p.firstFive() + int(p>>55) }

// locate lines up p.of(f) items for each face in turn, and returns the face of
// item i and its place among that face's items. i must be below p.sum().
//
// Item 4 of [2 0 3 1 0 0] has passed the running totals 2 and 2, but not 5. So it
// is on the third face, at place 4-2.
func (p perFace) locate(i int) (f Face, offset int) {
	passed := (everyFace(1024+i) - p*oneEach) >> 10 & oneEach // [1 1 0 0 0 0]
	return Face(1 + bits.OnesCount64(uint64(passed))), i - (passed * 255 & p).firstFive()
}

// perSeat holds a number below 16 for each seat: one hex digit a seat, seat 0
// lowest. As dice, 0x3005 gives seat 0 five and seat 3 three, and the rest none.
type perSeat uint64

func seatShift(s Seat) uint { return uint(s) * 4 % 64 }

func (p perSeat) of(s Seat) int { return int(p >> seatShift(s) & 15) }

// plus gives s n more, or fewer if n is negative.
func (p perSeat) plus(s Seat, n int) perSeat { return p + perSeat(n)<<seatShift(s) }

// from returns the first seat with dice, going up from s itself and wrapping.
// From seat 1, 0x3005 turns into 0x5…300, whose two low zeros lead to seat 3.
func (p perSeat) from(s Seat) Seat {
	turned := bits.RotateLeft64(uint64(p), -4*int(s))
	return (s + Seat(bits.TrailingZeros64(turned)>>2)) & 15
}

// before returns the last seat with dice before s, wrapping. Before seat 3,
// 0x3005 turns into 0x005…3, whose two high zeros lead back to seat 0.
func (p perSeat) before(s Seat) Seat {
	turned := bits.RotateLeft64(uint64(p), -4*int(s))
	return (s - 1 - Seat(bits.LeadingZeros64(turned)>>2)) & 15
}

// followers has, for each of so many seats, the next seat with dice.
func (p perSeat) followers(seats int) (next perSeat) {
	for s := range Seat(seats) {
		next = next.plus(s, int(p.from(s+1)))
	}
	return next
}

// oneASeat has 1 for every seat.
const oneASeat perSeat = 0x1111_1111_1111

// playing has 1 for each seat with dice. It folds each digit into its lowest
// bit, so that 0x3005 becomes 0x1001.
func (p perSeat) playing() perSeat { return (p | p>>1 | p>>2 | p>>3) & oneASeat }

// players counts the seats with dice.
func (p perSeat) players() int { return p.playing().sum() }

// sum adds up the dice. It adds each two digits into a byte, so that 0x3045
// becomes 0x03_09, and the product's top byte adds up those.
func (p perSeat) sum() int {
	const low = 0x0f0f_0f0f_0f0f
	return int((p&low + p>>4&low) * 0x0101_0101_0101_0101 >> 56)
}

// A seatSet has a bit for each seat: 0b1001 is seats 0 and 3.
type seatSet uint16

func (s seatSet) has(seat Seat) bool { return s&(1<<seat) != 0 }

func (s seatSet) with(seat Seat) seatSet { return s | 1<<seat }

// appendTo appends the seats in ascending order.
func (s seatSet) appendTo(seats []Seat) []Seat {
	seats = slices.Grow(seats, bits.OnesCount16(uint16(s)))
	for seat := Seat(0); s>>seat != 0; seat++ {
		if s.has(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// bidList is an immutable list of quantities with their faces. Up to six lie in
// one word, so only every sixth push allocates, and lists with a common start
// share it. In binary, 2 fives and then 3 ones is 0000010_101_0000011_001.
type bidList struct {
	latest uint64   // ten bits a bid, newest lowest: seven of quantity, then three of face
	older  *bidList // the list when latest was last full
}

func (l bidList) empty() bool { return l.latest == 0 }

// last returns the newest bid, or zeros.
func (l bidList) last() (quantity int, f Face) { return int(l.latest >> 3 & 127), Face(l.latest & 7) }

func (l bidList) push(quantity int, f Face) bidList {
	if l.latest>>50 != 0 {
		l = bidList{older: &bidList{l.latest, l.older}}
	}
	l.latest = l.latest<<10 | uint64(quantity)<<3 | uint64(f)
	return l
}

// pop returns the list as it was before the last push.
func (l bidList) pop() bidList {
	if l.latest >>= 10; l.empty() && l.older != nil {
		return *l.older
	}
	return l
}

// names reports whether any bid is on f.
func (l bidList) names(f Face) bool {
	for ; !l.empty(); l = l.pop() {
		if _, face := l.last(); face == f {
			return true
		}
	}
	return false
}

func (l bidList) len() int {
	n := (bits.Len64(l.latest) + 9) / 10
	for full := l.older; full != nil; full = full.older {
		n += 6
	}
	return n
}
