// Package liarsdice lists the released API, which .ci/api holds the library to.
// Add new names as they are released. Never change or remove one.
package liarsdice

import (
	"fmt"
	"io"
	"iter"
)

func Classic() Rules
func Keyed(key [32]byte) RNG
func New(c Config) (Game, error)
func NewHand(faces ...Face) (Hand, error)
func ParseBid(text string) (Bid, error)
func ParseMove(seat Seat, text string) (Move, error)
func ParseRules(text string) (Rules, error)
func Perudo() Rules
func ReadRecord(r io.Reader) (Record, error)
func Replay(rec Record, rng RNG) (Game, error)
func Scripted(rounds ...[][]Face) RNG
func Seeded(seed uint64) RNG

type Action string

const (
	ActionBid       Action = "bid"
	ActionChallenge Action = "challenge"
	ActionForfeit   Action = "forfeit"
	ActionSpotOn    Action = "spot-on"
)

type Bid struct {
	Quantity int
	Face     Face
}

func (Bid) String() string

type BidRange struct {
	Face Face
	Min  int
	Max  int
}

type Config struct {
	Players   []string
	Rules     Rules
	RNG       RNG
	First     Seat
	StartDice []int
	Midgame   Midgame
}

type Error string

const (
	ErrBidTooHigh    Error = "bid-too-high"
	ErrBidTooLow     Error = "bid-too-low"
	ErrFaceBarred    Error = "face-barred"
	ErrGameOver      Error = "game-over"
	ErrInvalidBid    Error = "invalid-bid"
	ErrInvalidConfig Error = "invalid-config"
	ErrInvalidHand   Error = "invalid-hand"
	ErrInvalidMove   Error = "invalid-move"
	ErrInvalidRecord Error = "invalid-record"
	ErrInvalidText   Error = "invalid-text"
	ErrInvalidView   Error = "invalid-view"
	ErrNoBid         Error = "no-bid"
	ErrNotPlaying    Error = "not-playing"
	ErrNotStarted    Error = "not-started"
	ErrNotYourTurn   Error = "not-your-turn"
	ErrRollFailed    Error = "roll-failed"
	ErrSpotOnBarred  Error = "spot-on-barred"
)

func (Error) Error() string

type Face int

type Game struct {
	_ func() // hidden fields, which forbid ==
}

func (Game) Rounds() []Round
func (Game) Moves() []Move
func (Game) Places() []int
func (Game) At(step int) (Game, bool)
func (Game) Equal(other Game) bool
func (Game) Bid(seat Seat, bid Bid) (next Game, err error)
func (Game) Challenge(seat Seat) (Game, error)
func (Game) SpotOn(seat Seat) (Game, error)
func (Game) Forfeit(seat Seat) (Game, error)
func (Game) Apply(moves ...Move) (Game, error)
func (Game) Over() bool
func (Game) Turn() Seat
func (Game) Winner() Seat
func (Game) Rules() Rules
func (Game) Players() []Player
func (Game) Player(seat Seat) Player
func (Game) SeatOf(name string) Seat
func (Game) Hand(seat Seat) Hand
func (Game) TotalDice() int
func (Game) StandingBid() (Move, bool)
func (Game) MinBid() (Bid, bool)
func (Game) LegalMoves(seat Seat) MoveList
func (Game) RoundNumber() int
func (Game) LastRound() (Round, bool)
func (Game) Step() int
func (Game) String() string
func (Game) Format(f fmt.State, _ rune)
func (Game) MarshalJSON() ([]byte, error)
func (*Game) UnmarshalJSON([]byte) error
func (Game) MarshalYAML() (any, error)
func (Game) Record() Record
func (Game) View(seat Seat) View
func (Game) Chance(seat Seat, b Bid) (atLeast float64, exactly float64)

type Hand struct {
	_ int // hidden fields, which allow ==
}

func (Hand) Equal(other Hand) bool
func (Hand) Len() int
func (Hand) Count(f Face) int
func (Hand) Faces() []Face
func (Hand) String() string
func (Hand) MarshalText() ([]byte, error)
func (*Hand) UnmarshalText(text []byte) error
func (Hand) MarshalBinary() ([]byte, error)
func (*Hand) UnmarshalBinary(data []byte) error
func (Hand) MarshalJSON() ([]byte, error)
func (*Hand) UnmarshalJSON(data []byte) error

type Midgame struct {
	Out         []Seat
	HadPalifico []Seat
	Palifico    bool
}

type MinOpeningRule string

const (
	NoMinOpening MinOpeningRule = ""
	OnePerPlayer MinOpeningRule = "one-per-player"
)

type Move struct {
	Seat   Seat
	Action Action
	Bid    Bid
}

func (Move) String() string

type MoveError struct {
	Code     Error
	Reason   Reason
	Move     Move
	Turn     Seat
	Standing Bid
	Nearest  Bid
	Message  string
}

func (*MoveError) Error() string
func (*MoveError) Unwrap() error

type MoveList struct {
	_ int // hidden fields, which allow ==
}

func (MoveList) Len() int
func (MoveList) At(i int) Move
func (MoveList) All() iter.Seq[Move]
func (MoveList) BidsOn(f Face) (BidRange, bool)
func (MoveList) String() string

type OpenerRule string

const (
	AfterChallengerOpens OpenerRule = "after-challenger"
	LoserOpens           OpenerRule = ""
	RotateOpens          OpenerRule = "rotate"
	WinnerOpens          OpenerRule = "winner"
)

type PalificoRule string

const (
	FaceLocked PalificoRule = "face-locked"
	NoPalifico PalificoRule = ""
	OneDieFree PalificoRule = "one-die-free"
)

type Player struct {
	Seat Seat
	Name string
	Dice int
}

type RNG interface{ Roll(Throw) (Hand, error) }

type RNGFunc func(Throw) (Hand, error)

func (RNGFunc) Roll(t Throw) (Hand, error)

type RaiseRule string

const (
	FaceFirst            RaiseRule = "face-first"
	NeverLower           RaiseRule = "never-lower"
	QuantityFirst        RaiseRule = ""
	QuantityOrFace       RaiseRule = "quantity-or-face"
	WildDouble           RaiseRule = "wild-double"
	WildDoubleNeverLower RaiseRule = "wild-double-never-lower"
	WildDoubleStrict     RaiseRule = "wild-double-strict"
	WildHalf             RaiseRule = "wild-half"
	WildHighest          RaiseRule = "wild-highest"
	WildOverHalf         RaiseRule = "wild-over-half"
)

type Reason string

const (
	ReasonDiceInPlay Reason = "dice-in-play"
	ReasonOpening    Reason = "opening"
	ReasonOwnBid     Reason = "own-bid"
	ReasonPalifico   Reason = "palifico"
	ReasonTwoPlayers Reason = "two-players"
)

type Record struct {
	Format  int
	Players []string
	Rules   Rules
	First   Seat
	Midgame Midgame
	Rounds  []RecordRound
}

func (Record) Verify(rng RNG) error

type RecordRound struct {
	Hands []Hand
	Moves []Move
}

type Round struct {
	Number    int
	Hands     []Hand
	Wild      Face
	Palifico  bool
	Bids      []Move
	End       Move
	Bid       Bid
	Bidder    Seat
	Count     int
	Loser     Seat
	DiceAfter []int
}

func (Round) Counts(f Face) bool

type Rules struct {
	DicePerPlayer   int
	Sides           int
	MaxPlayers      int
	Wild            Face
	Raise           RaiseRule
	Opener          OpenerRule
	SpotOn          SpotOnRule
	Palifico        PalificoRule
	WildUntilBid    bool
	MinOpening      MinOpeningRule
	PalificoWithTwo bool
	WildBids        WildBidRule
}

func (Rules) Compare(a Bid, b Bid) int
func (Rules) Validate() error
func (Rules) Text() string

type Seat int

const (
	NoSeat Seat = -1
)

type SpotOnRule string

const (
	Calza      SpotOnRule = "calza"
	NoSpotOn   SpotOnRule = ""
	OthersLose SpotOnRule = "others-lose"
	RegainOne  SpotOnRule = "regain-one"
)

type Throw struct {
	Round int
	Seat  Seat
	Dice  int
	Sides int
}

type View struct {
	Seat         Seat
	Hand         Hand
	Players      []Player
	Rules        Rules
	Step         int
	RoundNumber  int
	TotalDice    int
	Wild         Face
	Palifico     bool
	Turn         Seat
	Bids         []Move
	Ranges       []BidRange
	CanChallenge bool
	CanSpotOn    bool
	LastRound    *Round
	Winner       Seat
	Places       []int
	HadPalifico  []Seat
}

func (View) StandingBid() (Move, bool)
func (View) LegalMoves() MoveList
func (View) Chance(b Bid) (atLeast float64, exactly float64)
func (View) Sample(rng RNG) (Game, error)

type WildBidRule string

const (
	AnyWildBids   WildBidRule = ""
	NoWildBids    WildBidRule = "never"
	NoWildOpening WildBidRule = "no-opening"
)
