//! Barbu as its networks see it. Tricks and rows each have a policy and a value of their own.

mod encoded;
mod evidence;
mod opening;
mod rows;
mod table;
mod tricks;
