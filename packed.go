package liarsdice

import "math/bits"

// The types in this file keep small numbers in machine words, so that a Game
// and a MoveList fit in registers. They trust their callers to pass faces,
// seats and numbers that are in range. The "% 64" on a shift never changes its
// value: it only lets the compiler leave out a range check.

// perFace holds a number below 256 for each face. The numbers lie eleven bits
// apart, ones lowest, which leaves room to add and compare all of them at once.
// The comments below write it as a list, from ones to sixes.
type perFace uint64

// onePerFace is [1 1 1 1 1 1].
const onePerFace perFace = 1 | 1<<11 | 1<<22 | 1<<33 | 1<<44 | 1<<55

func faceShift(f Face) uint { return (11*uint(f) - 11) % 64 }

// everyFace returns n for every face.
func everyFace(n int) perFace { return onePerFace * perFace(n) }

// around returns lower for the faces below f, same for f, and higher for the faces
// above it. So around(3, 9, 5, 4) is [9 9 5 4 4 4]. That is the sum of
// [4 4 4 4 4 4], 5 times [1 1 0 0 0 0], and 1 times [0 0 1 0 0 0].
func around(f Face, lower, same, higher int) perFace {
	at := perFace(1) << faceShift(f)
	return everyFace(higher) + onePerFace&(at-1)*perFace(lower-higher) + at*perFace(same-higher)
}

func (p perFace) of(f Face) int { return int(p >> faceShift(f) & 1023) }

// with returns p with the number for f set to n.
func (p perFace) with(f Face, n int) perFace {
	return p + perFace(n-p.of(f))<<faceShift(f)
}

// forSides returns p with 0 for each face above sides.
func (p perFace) forSides(sides int) perFace { return p & (256<<faceShift(Face(sides)) - 1) }

// runsTo describes, for each face, the run of whole numbers from p to last. It
// returns each run's first number and its size, or two zeros for an empty run.
//
// It works out 256+last-p for all faces at once, which cannot go below zero. The
// 256 survives only where there is a run. From 4 to 10 gives 256+6, so a run of 7.
// From 12 to 10 gives 254, so no run.
func (p perFace) runsTo(last perFace) (first, size perFace) {
	const guard = 256 * onePerFace
	diff := guard + last - p
	kept := diff & guard
	mask := kept - kept>>8
	return p & mask, (diff + onePerFace) & mask
}

// sumOfFirstFive adds up the numbers of faces 1 to 5. Multiplying by onePerFace
// gives running totals: [2 0 3 1 0 …] becomes [2 2 5 6 6 …]. The sixth total may
// not fit in the word, so sum adds the last face separately.
func (p perFace) sumOfFirstFive() int { return int(p * onePerFace >> 44 & 1023) }

func (p perFace) sum() int { return p.sumOfFirstFive() + int(p>>55) }

// locate takes p as the sizes of six groups of items, numbered from 0 in one row.
// It returns the face whose group has item i, and the item's offset in that group.
// i must be below p.sum().
//
// In [2 0 3 1 0 0], item 4 is past the running totals 2 and 2, but not past 5. So
// it belongs to the third face, at offset 4-2.
func (p perFace) locate(i int) (f Face, offset int) {
	passed := (everyFace(1024+i) - p*onePerFace) >> 10 & onePerFace // [1 1 0 0 0 0]
	return Face(1 + bits.OnesCount64(uint64(passed))), i - (passed * 255 & p).sumOfFirstFive()
}

// perSeat holds a number below 16 for each seat: one hex digit a seat, seat 0
// lowest. As dice, 0x3005 gives seat 0 five and seat 3 three, and the rest none.
type perSeat uint64

func seatShift(s Seat) uint { return uint(s) * 4 % 64 }

func (p perSeat) of(s Seat) int { return int(p >> seatShift(s) & 15) }

// plus returns p with n added to the number for s. n may be negative.
func (p perSeat) plus(s Seat, n int) perSeat { return p + perSeat(n)<<seatShift(s) }

// firstWithDice returns s if it has dice, or else the next seat round the table
// that has. For seat 1, it rotates 0x3005 to 0x5…300. The two zeros at the low end
// are two seats to skip, which leads to seat 3.
func (p perSeat) firstWithDice(s Seat) Seat {
	turned := bits.RotateLeft64(uint64(p), -4*int(s))
	return (s + Seat(bits.TrailingZeros64(turned)>>2)) & 15
}

// previousWithDice returns the nearest seat with dice going backwards round the
// table from s. For seat 3, it rotates 0x3005 to 0x005…3. The two zeros at the high
// end are two seats to skip, which leads to seat 0.
func (p perSeat) previousWithDice(s Seat) Seat {
	turned := bits.RotateLeft64(uint64(p), -4*int(s))
	return (s - 1 - Seat(bits.LeadingZeros64(turned)>>2)) & 15
}

// followers returns, for each seat at a table of this size, the next seat with dice.
func (p perSeat) followers(seats int) (next perSeat) {
	for s := range Seat(seats) {
		next = next.plus(s, int(p.firstWithDice(s+1)))
	}
	return next
}

// onePerSeat has 1 for every seat.
const onePerSeat perSeat = 0x1111_1111_1111

// playing returns 1 for each seat with dice. It ORs the four bits of each digit
// together, so that 0x3005 becomes 0x1001.
func (p perSeat) playing() perSeat { return (p | p>>1 | p>>2 | p>>3) & onePerSeat }

// players counts the seats with dice.
func (p perSeat) players() int { return p.playing().sum() }

// sum adds up the dice. It first adds each pair of digits into one byte, so that
// 0x3045 becomes 0x03_09. The multiplication then adds all the bytes into the top
// one.
func (p perSeat) sum() int {
	const low = 0x0f0f_0f0f_0f0f
	return int((p&low + p>>4&low) * 0x0101_0101_0101_0101 >> 56)
}

// A seatSet has a bit for each seat: 0b1001 is seats 0 and 3.
type seatSet uint16

func (s seatSet) has(seat Seat) bool { return s&(1<<seat) != 0 }

func (s seatSet) with(seat Seat) seatSet { return s | 1<<seat }

// seats returns the seats in ascending order. It never returns nil.
func (s seatSet) seats() []Seat {
	seats := make([]Seat, 0, bits.OnesCount16(uint16(s)))
	for seat := Seat(0); s>>seat != 0; seat++ {
		if s.has(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// A bidList is an immutable list of bids. Six of them fit in one word, so only
// every sixth push allocates, and lists that start alike share their older
// words. In binary, 2 fives and then 3 ones is 0000010_101_0000011_001.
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

// hasBidOn reports whether any bid is on the face f.
func (l bidList) hasBidOn(f Face) bool {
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
