package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/liarsdice/liarsdice"
)

// save writes a temporary file and renames it over the old one. On Unix that is
// atomic: a crash leaves the old record or the new. Other systems may not promise
// that. Only one program at a time may save to a file.
//
// On Windows the rename fails while another program has the file open. The game
// then stops with that error, and the old save is whole.
func save(path string, g liarsdice.Game) error {
	path, err := followLinks(path)
	if err != nil {
		return err
	}
	// The name is always the same, so each save clears what an interrupted one left.
	dir, name := filepath.Split(path)
	temp := dir + "." + name + ".saving"
	_ = os.Remove(temp) // if this fails and the file is still there, OpenFile reports it

	// The file has hidden dice, so on Unix only its owner may read it. On Windows, Go
	// sets no access list, and the file gets the permissions of its folder.
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if err := errors.Join(json.NewEncoder(f).Encode(g.Record()), f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(temp, path); err != nil {
		return err
	}
	syncFolder(dir + ".") // dir ends in a separator, or is empty for a bare file name
	return nil
}

// syncFolder writes a folder's list of files to disk. Until then, a power cut can undo
// a rename, and so bring back a round whose hands have been shown.
//
// It ignores errors, because Windows and some file systems cannot sync a folder, and
// saving must work there too.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// followLinks returns the file that path leads to. Unlike filepath.EvalSymlinks,
// it works if that file does not exist yet.
func followLinks(path string) (string, error) {
	for range 255 {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is not a link
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // filepath.Join would cancel a ".." against dir, which may be a link
		}
		path = target
	}
	return "", errors.New("too many symbolic links")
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
