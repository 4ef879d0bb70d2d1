package liarsdice

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/liarsdice/liarsdice/internal/clip"
	"github.com/liarsdice/liarsdice/internal/notation"
	"github.com/liarsdice/liarsdice/internal/strictjson"
)

// Rules are the rules of a table. The zero Rules are the classic game, and the
// options can be combined. Write literals with field names: later releases may
// add options, whose zero values will change nothing.
type Rules struct {
	DicePerPlayer int `json:"dicePerPlayer,omitempty,omitzero"` // 1 to 10; 0 means 5
	Sides         int `json:"sides,omitempty,omitzero"`         // 2 to 6; 0 means 6
	MaxPlayers    int `json:"maxPlayers,omitempty,omitzero"`    // 2 to 12; 0 means 5

	// Wild is a face that also counts as every other face, or 0 for none.
	// A bid on the wild face counts it once.
	Wild Face `json:"wild,omitempty,omitzero"`

	Raise    RaiseRule    `json:"raise,omitempty,omitzero"`
	Opener   OpenerRule   `json:"opener,omitempty,omitzero"`
	SpotOn   SpotOnRule   `json:"spotOn,omitempty,omitzero"`
	Palifico PalificoRule `json:"palifico,omitempty,omitzero"`

	// WildUntilBid switches the wild face off for the rest of a round, once somebody
	// bids on that face. It changes how dice are counted, and not what may be bid.
	// It needs Wild.
	WildUntilBid bool `json:"wildUntilBid,omitempty,omitzero"`

	MinOpening MinOpeningRule `json:"minOpening,omitempty,omitzero"`

	// PalificoWithTwo allows a palifico round even when only two players remain.
	// It needs a Palifico rule.
	PalificoWithTwo bool `json:"palificoWithTwo,omitempty,omitzero"`

	// WildBids can bar bids on the wild face. It needs Wild.
	WildBids WildBidRule `json:"wildBids,omitempty,omitzero"`
}

// RaiseRule says which bids may follow a standing bid of q dice. Under every rule,
// a raise on the same face needs more than q dice, and no bid may exceed the dice
// in play.
type RaiseRule string

// The raise rules.
const (
	// QuantityFirst needs q or more of a higher face, or more than q of a lower face.
	QuantityFirst RaiseRule = ""
	// FaceFirst allows any quantity of a higher face, and bars a lower face.
	FaceFirst RaiseRule = "face-first"
	// NeverLower needs q or more of a higher face, and bars a lower face.
	NeverLower RaiseRule = "never-lower"
	// QuantityOrFace needs exactly q of a higher face, and bars a lower face.
	QuantityOrFace RaiseRule = "quantity-or-face"
	// WildDouble is QuantityFirst with special rules for the wild face. Switching
	// to it needs half of q, rounded up, and switching away from it needs 2q+1.
	// It may not open a round. This rule needs Rules.Wild.
	WildDouble RaiseRule = "wild-double"
	// WildDoubleNeverLower is like WildDouble, but between two faces that are not wild
	// it is NeverLower. With ones wild, 5 fours may be followed by 6 or more fours,
	// 5 or more fives or sixes, or 3 or more ones. Any face may follow a bid on the
	// wild face, so the face can come down only by way of such a bid.
	WildDoubleNeverLower RaiseRule = "wild-double-never-lower"
	// WildDoubleStrict is like WildDouble, but between two faces that are not wild
	// it is QuantityOrFace. With ones wild, 5 fours may be followed by 6 or more
	// fours, exactly 5 fives, exactly 5 sixes, or 3 or more ones.
	WildDoubleStrict RaiseRule = "wild-double-strict"
	// WildHalf is like WildDouble, but the wild face may open a round.
	WildHalf RaiseRule = "wild-half"
	// WildOverHalf is like WildDouble, but switching to the wild face needs more
	// than half of q, and the wild face may open a round.
	WildOverHalf RaiseRule = "wild-over-half"
	// WildHighest is QuantityFirst with the wild face ranked above all others.
	// This rule needs Rules.Wild.
	WildHighest RaiseRule = "wild-highest"
)

// doublesWilds reports whether a bid on the wild face ranks with the bids of twice as
// many dice.
func (r RaiseRule) doublesWilds() bool {
	return r == WildDouble || r == WildDoubleNeverLower || r == WildDoubleStrict || r == WildHalf || r == WildOverHalf
}

// OpenerRule says who opens the round after a challenge. If that seat is out,
// the next seat with dice opens.
type OpenerRule string

// The opener rules.
const (
	LoserOpens           OpenerRule = ""                 // the player who lost a die
	WinnerOpens          OpenerRule = "winner"           // whichever of bidder and challenger was right
	RotateOpens          OpenerRule = "rotate"           // the seat after the one that opened
	AfterChallengerOpens OpenerRule = "after-challenger" // the seat after the challenger
)

// SpotOnRule says whether a player may call "spot on", which claims that the
// standing bid is exactly right, and what a right call wins. A wrong caller loses
// one die. The caller opens the next round. If the caller is out, the next seat
// with dice does.
type SpotOnRule string

// The spot-on rules.
const (
	// NoSpotOn has no such call.
	NoSpotOn SpotOnRule = ""
	// OthersLose is called on your turn. If you are right, every other player
	// loses one die.
	OthersLose SpotOnRule = "others-lose"
	// Calza is the spot on of Perudo, and may be called in or out of turn. The
	// bidder may not call it, and nobody may in a palifico round or with two
	// players left. If you are right you regain one die, up to DicePerPlayer.
	Calza SpotOnRule = "calza"
	// RegainOne is called on your turn, in any round and with any number of
	// players. If you are right you regain one die, up to DicePerPlayer.
	RegainOne SpotOnRule = "regain-one"
)

// PalificoRule says whether the game has palifico: a special round that follows
// when a round's loser is left with one die. That player opens it, whatever the
// [OpenerRule]. Each player gets it only once. It needs more than two players to
// remain, unless [Rules.PalificoWithTwo] is set.
type PalificoRule string

// The palifico rules.
const (
	// NoPalifico has no such round.
	NoPalifico PalificoRule = ""
	// FaceLocked has no wild face in that round. The opening bid may be on any
	// face, and then nobody may change the face.
	FaceLocked PalificoRule = "face-locked"
	// OneDieFree is like FaceLocked, but a player with one die may make any
	// QuantityFirst raise. The others keep to the standing bid's face.
	OneDieFree PalificoRule = "one-die-free"
)

// MinOpeningRule says how many dice the first bid of a round needs.
type MinOpeningRule string

// The opening rules.
const (
	NoMinOpening MinOpeningRule = ""               // any quantity, from 1 up
	OnePerPlayer MinOpeningRule = "one-per-player" // as many as there are players with dice
)

// WildBidRule says when players may bid on the wild face. It only takes bids away
// from those that the [RaiseRule] allows, and changes neither their rank nor how dice
// are counted. It does nothing in a palifico round, where no face is wild.
type WildBidRule string

// The rules for bids on the wild face.
const (
	AnyWildBids   WildBidRule = ""           // whenever the raise rule allows
	NoWildOpening WildBidRule = "no-opening" // not as the first bid of a round
	NoWildBids    WildBidRule = "never"      // not at all
)

// Classic returns the zero Rules with the defaults filled in: up to five players,
// with five six-sided dice each. It is the same game as Rules{}, but the two are
// not ==.
func Classic() Rules {
	var r Rules
	r.fillDefaults()
	return r
}

// Perudo returns the widely played reading of Perudo in which a raise may change
// both quantity and face: up to six players, ones wild, [WildDouble], [Calza] and
// [FaceLocked] palifico. For the boxed game, set Raise to [WildDoubleStrict].
func Perudo() Rules {
	return Rules{DicePerPlayer: 5, Sides: 6, MaxPlayers: 6, Wild: 1, Raise: WildDouble, SpotOn: Calza, Palifico: FaceLocked}
}

// fillDefaults replaces a zero DicePerPlayer, Sides or MaxPlayers with its default.
func (r *Rules) fillDefaults() {
	r.DicePerPlayer = cmp.Or(r.DicePerPlayer, 5)
	r.Sides = cmp.Or(r.Sides, 6)
	r.MaxPlayers = cmp.Or(r.MaxPlayers, 5)
}

// options lists the fields of Rules in order. Each line is all that is needed to
// check that field, to read and write it as text, and to read it from a record.
var options = []option{
	numberOption("dicePerPlayer", func(r *Rules) *int { return &r.DicePerPlayer }, 1, maxHand),
	numberOption("sides", func(r *Rules) *int { return &r.Sides }, minSides, maxSides),
	numberOption("maxPlayers", func(r *Rules) *int { return &r.MaxPlayers }, minSeats, maxSeats),
	numberOption("wild", func(r *Rules) *Face { return &r.Wild }, 0, maxSides),
	choiceOption("raise", func(r *Rules) *RaiseRule { return &r.Raise },
		"quantity-first", FaceFirst, NeverLower, QuantityOrFace,
		WildDouble, WildDoubleNeverLower, WildDoubleStrict, WildHalf, WildOverHalf, WildHighest),
	choiceOption("opener", func(r *Rules) *OpenerRule { return &r.Opener }, "loser", WinnerOpens, RotateOpens, AfterChallengerOpens),
	choiceOption("spotOn", func(r *Rules) *SpotOnRule { return &r.SpotOn }, "none", OthersLose, Calza, RegainOne),
	choiceOption("palifico", func(r *Rules) *PalificoRule { return &r.Palifico }, "none", FaceLocked, OneDieFree),
	boolOption("wildUntilBid", func(r *Rules) *bool { return &r.WildUntilBid }),
	choiceOption("minOpening", func(r *Rules) *MinOpeningRule { return &r.MinOpening }, "none", OnePerPlayer),
	boolOption("palificoWithTwo", func(r *Rules) *bool { return &r.PalificoWithTwo }),
	choiceOption("wildBids", func(r *Rules) *WildBidRule { return &r.WildBids }, "any", NoWildOpening, NoWildBids),
}

// conflict finds two fields whose values are each valid, but do not go together.
// It returns their names and the reason, or empty strings if there are none.
func (r *Rules) conflict() (field, other, why string) {
	const needsWild = `needs a wild face, such as "wild=1"`
	switch {
	case int(r.Wild) > r.Sides:
		return "Sides", "Wild", fmt.Sprintf(`"wild=%d" is not on dice with "sides=%d": use a face from 1 to %[2]d`, r.Wild, r.Sides)
	case r.Wild == 0 && (r.Raise.doublesWilds() || r.Raise == WildHighest):
		return "Raise", "Wild", fmt.Sprintf(`"raise=%s" %s`, r.Raise, needsWild)
	case r.Wild == 0 && r.WildUntilBid:
		return "WildUntilBid", "Wild", `"wildUntilBid=true" ` + needsWild
	case r.Wild == 0 && r.WildBids != AnyWildBids:
		return "WildBids", "Wild", fmt.Sprintf(`"wildBids=%s" %s`, r.WildBids, needsWild)
	case r.Palifico == NoPalifico && r.PalificoWithTwo:
		return "PalificoWithTwo", "Palifico", `"palificoWithTwo=true" needs a palifico rule, such as "palifico=face-locked"`
	}
	return "", "", ""
}

// enoughForPalifico reports whether a palifico round can come with this number
// of players left.
func (r *Rules) enoughForPalifico(players int) bool { return players > 2 || r.PalificoWithTwo }

// Validate returns the [ErrInvalidConfig] that [New] would give for these rules,
// or nil.
func (r Rules) Validate() error {
	r.fillDefaults()
	return r.check()
}

// check returns the first thing that is wrong with r. Call fillDefaults first.
func (r *Rules) check() error {
	for i := range options {
		if o := &options[i]; !o.valid(r) {
			return ErrInvalidConfig.errorf("Rules.%s is %s: it must be %s", strings.ToUpper(o.key[:1])+o.key[1:], o.text(r), o.validInGo)
		}
	}
	if field, other, why := r.conflict(); why != "" {
		return ErrInvalidConfig.errorf("Rules.%s does not go with Rules.%s: %s", field, other, why)
	}
	return nil
}

const maxRulesBytes = 1024

// ParseRules reads rules that a person chose by name, such as "perudo" or
// "wild=1 spotOn=calza". The text is an optional preset, classic or perudo, and
// then key=value for each change, separated by white space or commas.
//
// The keys and values are those of the JSON of [Rules]. JSON leaves a default out,
// but here each has a name: raise=quantity-first, opener=loser, wildBids=any,
// false for a true-or-false option, and none for wild, spotOn, palifico and
// minOpening.
//
// Letter case, "-" and "_" do not matter in a name. Spaces around "=" and a byte
// order mark are ignored. A number is plain digits, and sides=0 is an error
// rather than the default.
//
// The rules that it returns are valid, with the defaults filled in. An unknown
// preset, key or value is an [ErrInvalidConfig] that lists the valid choices. A
// repeated key, or more than 1,024 bytes of text, is refused too.
func ParseRules(text string) (Rules, error) {
	switch {
	case len(text) > maxRulesBytes:
		return Rules{}, ErrInvalidConfig.errorf("the rules %s are too long: use at most %d bytes, not %d", clip.Quote(text), maxRulesBytes, len(text))
	case !utf8.ValidString(text):
		return Rules{}, ErrInvalidConfig.errorf("the rules %s are not valid UTF-8: save the text as UTF-8", clip.Quote(text))
	}
	r, seen := Classic(), make([]bool, len(options))
	for i, item := range notation.Settings(text) {
		key, value, isPair := strings.Cut(item, "=")
		n := slices.IndexFunc(options, func(o option) bool { return notation.SameName(key, o.key) })
		var problem string
		switch {
		case i == 0 && notation.SameName(item, "classic"):
		case i == 0 && notation.SameName(item, "perudo"):
			r = Perudo()
		case i == 0 && !isPair && n < 0:
			problem = `is not a preset: the presets are classic and perudo, and a change is key=value, such as "wild=1"`
		case !isPair:
			problem = `is not key=value: start with classic or perudo, or neither, and then give changes such as "wild=1"`
		case n < 0:
			problem = "has an unknown key: use " + optionKeys()
		case seen[n]:
			problem = "repeats a key: give " + options[n].key + " once"
		case !options[n].parse(&r, value):
			problem = "has a bad value: " + options[n].key + " is " + options[n].validInText
		default:
			seen[n] = true
		}
		if problem != "" {
			return Rules{}, ErrInvalidConfig.errorf("%s %s", clip.Quote(item), problem)
		}
	}
	if _, _, why := r.conflict(); why != "" {
		return Rules{}, ErrInvalidConfig.errorf("%s", why)
	}
	return r, nil
}

func optionKeys() string {
	keys := make([]string, len(options))
	for i, o := range options {
		keys[i] = o.key
	}
	return notation.OneOf(keys)
}

// Text returns the rules in the form that [ParseRules] reads, such as "perudo
// spotOn=none". It starts from the preset that needs fewer changes. If the rules
// are not valid, ParseRules refuses the text.
func (r Rules) Text() string {
	r.fillDefaults()
	changesFrom := func(name string, preset Rules) []string {
		items := []string{name}
		for _, o := range options {
			if value := o.text(&r); value != o.text(&preset) {
				items = append(items, o.key+"="+value)
			}
		}
		return items
	}
	items := changesFrom("classic", Classic())
	if fewer := changesFrom("perudo", Perudo()); len(fewer) < len(items) {
		items = fewer
	}
	return strings.Join(items, " ")
}

// An option is one field of Rules.
type option struct {
	key         string // the field's name in text and JSON
	validInGo   string // the valid values, in words, for errors from Validate
	validInText string // the same, for errors from ParseRules

	valid func(*Rules) bool
	text  func(*Rules) string // an invalid value gives text that parse refuses
	parse func(r *Rules, text string) (ok bool)
	read  func(*Rules, *strictjson.Reader)
}

// numberOption returns an option that takes a number from least to most. Where 0
// is valid, text spells it "none".
func numberOption[T ~int](key string, field func(*Rules) *T, least, most T) option {
	o := option{key: key, validInGo: fmt.Sprintf("from %d to %d", least, most)}
	if o.validInText = o.validInGo; least == 0 {
		o.validInText = fmt.Sprintf("none, or from 1 to %d", most)
	}
	o.valid = func(r *Rules) bool { n := *field(r); return least <= n && n <= most }
	o.text = func(r *Rules) string {
		if *field(r) == 0 {
			return "none"
		}
		return fmt.Sprint(*field(r))
	}
	o.parse = func(r *Rules, text string) bool {
		n, err := strconv.ParseUint(text, 10, 8)
		*field(r) = T(n) // n is 0 if the text is "none"
		return (err == nil || notation.SameName(text, "none")) && o.valid(r)
	}
	o.read = func(r *Rules, in *strictjson.Reader) { *field(r) = strictjson.Int[T](in) }
	return o
}

// choiceOption returns an option that takes the empty string, which is its default,
// or one of others. In text, the default is spelled defaultName.
func choiceOption[T ~string](key string, field func(*Rules) *T, defaultName T, others ...T) option {
	values, names := append([]T{""}, others...), append([]T{defaultName}, others...)
	return option{
		key:         key,
		validInGo:   fmt.Sprintf("one of %q", values),
		validInText: notation.OneOf(names),
		valid:       func(r *Rules) bool { v := *field(r); return v == "" || slices.Contains(others, v) },
		text: func(r *Rules) string {
			if i := slices.Index(values, *field(r)); i >= 0 {
				return string(names[i])
			}
			return clip.Quote(*field(r))
		},
		parse: func(r *Rules, text string) bool {
			i := slices.IndexFunc(names, func(name T) bool { return notation.SameName(text, string(name)) })
			if i >= 0 {
				*field(r) = values[i]
			}
			return i >= 0
		},
		read: func(r *Rules, in *strictjson.Reader) { *field(r) = strictjson.String[T](in) },
	}
}

// boolOption returns an option that is true or false.
func boolOption(key string, field func(*Rules) *bool) option {
	return option{
		key:         key,
		validInText: "true or false",
		valid:       func(*Rules) bool { return true },
		text:        func(r *Rules) string { return fmt.Sprint(*field(r)) },
		parse: func(r *Rules, text string) bool {
			*field(r) = notation.SameName(text, "true")
			return *field(r) || notation.SameName(text, "false")
		},
		read: func(r *Rules, in *strictjson.Reader) { *field(r) = strictjson.Bool(in) },
	}
}
