package liarsdice

import "math/bits"

// The types in this file keep small numbers in machine words, so that a Game
// and a MoveList fit in registers. They trust their callers to pass faces,
// seats and numbers that are in range. Taking a shift modulo 64 never changes
// it, and spares the compiler a check.

// perFace holds a number below 256 for each face, ones lowest. The numbers lie
// eleven bits apart, which leaves room to add and compare all of them at once.
type perFace uint64

const oneEach perFace = 1 | 1<<11 | 1<<22 | 1<<33 | 1<<44 | 1<<55

func faceShift(f Face) uint { return (11*uint(f) - 11) % 64 }

// everyFace has n for every face.
func everyFace(n int) perFace { return oneEach * perFace(n) }

// around has one number for the faces below f, one for f and one for those above.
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

// through counts, for each face, the numbers from p's to last's, both included.
func (p perFace) through(last perFace) perFace {
	const guard = oneEach << 8 // a face that goes below zero borrows its own guard bit
	diff := guard + last + oneEach - p
	kept := diff & guard
	return diff & (kept - kept>>8)
}

// firstFive adds up the numbers of faces 1 to 5. Multiplying by oneEach gives
// running totals, but the sixth of those would not fit in the word.
func (p perFace) firstFive() int { return int(p * oneEach >> 44 & 1023) }

func (p perFace) sum() int { return p.firstFive() + int(p>>55) }

// locate lines up p.of(f) items for each face in turn, and returns the face of
// item i and its place among that face's items. i must be below p.sum().
func (p perFace) locate(i int) (f Face, offset int) {
	passed := (everyFace(1024+i) - p*oneEach) >> 10 & oneEach // 1 where the running total is at most i
	return Face(1 + bits.OnesCount64(uint64(passed))), i - (passed * 255 & p).firstFive()
}

// perSeat holds a number of dice for each seat: four bits a seat, seat 0 lowest.
type perSeat uint64

func seatShift(s Seat) uint { return uint(s) * 4 % 64 }

func (p perSeat) of(s Seat) int { return int(p >> seatShift(s) & 15) }

// plus gives s n more dice, or fewer if n is negative.
func (p perSeat) plus(s Seat, n int) perSeat { return p + perSeat(n)<<seatShift(s) }

// from returns the first seat with dice, going up from s itself and wrapping.
func (p perSeat) from(s Seat) Seat {
	turned := bits.RotateLeft64(uint64(p), -4*int(s))
	return (s + Seat(bits.TrailingZeros64(turned)>>2)) & 15
}

// before returns the last seat with dice before s, wrapping.
func (p perSeat) before(s Seat) Seat {
	turned := bits.RotateLeft64(uint64(p), -4*int(s))
	return (s - 1 - Seat(bits.LeadingZeros64(turned)>>2)) & 15
}

// players counts the seats with dice.
func (p perSeat) players() int {
	return bits.OnesCount64(uint64(p|p>>1|p>>2|p>>3) & 0x1111_1111_1111)
}

// bidList is an immutable list of bids. Up to six lie in one word, so only
// every sixth push allocates, and lists with a common start share it.
type bidList struct {
	latest uint64   // ten bits a bid, newest lowest: the quantity, then three of face
	older  *bidList // the list when latest was last full
}

func (l bidList) empty() bool { return l.latest == 0 }

// last returns the newest bid, or the zero Bid.
func (l bidList) last() Bid { return Bid{int(l.latest >> 3 & 127), Face(l.latest & 7)} }

func (l bidList) push(b Bid) bidList {
	if l.latest>>50 != 0 {
		l = bidList{older: &bidList{l.latest, l.older}}
	}
	l.latest = l.latest<<10 | uint64(b.Quantity)<<3 | uint64(b.Face)
	return l
}

// pop returns the list as it was before the last push.
func (l bidList) pop() bidList {
	if l.latest >>= 10; l.empty() && l.older != nil {
		return *l.older
	}
	return l
}

func (l bidList) len() int {
	n := (bits.Len64(l.latest) + 9) / 10
	for full := l.older; full != nil; full = full.older {
		n += 6
	}
	return n
}
