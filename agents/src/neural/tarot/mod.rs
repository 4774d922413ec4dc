//! Tarot as its networks see it. The inputs are the same for three, four and five players, so that a network for
//! one can be the start of another's.

mod encoded;
mod evidence;
mod opening;
mod play;
mod practice;
mod table;
mod value;
