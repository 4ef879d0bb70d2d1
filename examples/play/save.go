package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/liarsdice/liarsdice"
)

// save replaces the file atomically: a crash leaves the old record or the new.
func save(path string, g liarsdice.Game) error {
	// Only the owner may read a temporary file, which suits the hidden dice.
	f, err := os.CreateTemp(filepath.Dir(path), ".liarsdice-*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(json.NewEncoder(f).Encode(g.Record()), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

func load(path string, rng liarsdice.RNG) (liarsdice.Game, error) {
	f, err := os.Open(path)
	if err != nil {
		return liarsdice.Game{}, err
	}
	defer f.Close()
	rec, err := liarsdice.ReadRecord(f)
	if err != nil {
		return liarsdice.Game{}, err
	}
	return liarsdice.Replay(rec, rng)
}
