//! Tuning and bot files.

mod bot_files;
mod command;
mod thresholds;
