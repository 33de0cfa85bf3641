"""Music and sound effects as lists of notes, which web/page/audio/synth.js synthesises."""
