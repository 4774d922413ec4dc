//! `tables.bin`: every table's actions, in blocks that are only ever appended.
//!
//! A block is three little-endian words (its body's length, the body's CRC-32, and the CRC-32 of those
//! two) and then the body. The length has a checksum of its own so that damage cannot pass for a torn tail.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use crate::error::{RunError, StoreError};
use crate::run::Keeper;
use crate::schedule::Chunk;

const HEAD: usize = 12;
/// A block is written once it is this large, or this old.
const FULL: usize = 1 << 21;
const STALE: Duration = Duration::from_secs(1);
/// No block comes near this.
const LIMIT: usize = 1 << 23;

pub(super) fn encoding() -> impl Config {
    config::standard().with_limit::<LIMIT>()
}

/// The action codes of some slots in a row. A deal's end shows in its play, so nothing parts them.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) slots: Range<u64>,
    pub(super) codes: Vec<u8>,
}

/// A place between two blocks: the bytes before it, and a checksum of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mark {
    pub(super) length: u64,
    checksum: u32,
}

impl Mark {
    fn pass(&mut self, length: u32, body_sum: u32) {
        self.length += HEAD as u64 + u64::from(length);
        self.checksum = self.checksum.rotate_left(1) ^ body_sum;
    }
}

/// The whole blocks of a file. They end quietly at a torn tail.
pub(super) struct Blocks {
    path: PathBuf,
    file: BufReader<File>,
    size: u64,
    /// What each block of this run starts with.
    tag: u64,
    /// The slots that may still come.
    expected: Range<u64>,
    /// The end of the blocks read so far.
    pub(super) mark: Mark,
}

impl Blocks {
    pub(super) fn open(path: &Path, tag: u64, expected: Range<u64>) -> Result<Self, StoreError> {
        let file = File::open(path).map_err(StoreError::io(path))?;
        let size = file.metadata().map_err(StoreError::io(path))?.len();
        Ok(Self {
            path: path.to_owned(),
            file: BufReader::new(file),
            size,
            tag,
            expected,
            mark: Mark::default(),
        })
    }

    fn read(&mut self) -> Result<Option<Block>, StoreError> {
        let (io, at) = (StoreError::io(&self.path), self.mark.length);
        let damaged = |fault| StoreError::damaged(&self.path, format!("the block at byte {at} {fault}"));
        let Some(rest) = (self.size - at).checked_sub(HEAD as u64) else { return Ok(None) };
        let mut head = [[0; 4]; 3];
        self.file.read_exact(head.as_flattened_mut()).map_err(&io)?;
        let [length, body_sum, head_sum] = head.map(u32::from_le_bytes);
        if crc32fast::hash(head[..2].as_flattened()) != head_sum || length as usize > LIMIT {
            // A power cut can leave a file longer than what reached the disk.
            let blank = (&mut self.file).bytes().all(|byte| matches!(byte, Ok(0)));
            return if blank { Ok(None) } else { Err(damaged("has a bad header")) };
        } else if u64::from(length) > rest {
            return Ok(None);
        }
        let mut body = vec![0; length as usize];
        self.file.read_exact(&mut body).map_err(&io)?;
        if crc32fast::hash(&body) != body_sum {
            return if u64::from(length) == rest { Ok(None) } else { Err(damaged("fails its checksum")) };
        }
        let decoded = bincode::decode_from_slice::<(u64, u64, u64, Vec<u8>), _>(&body, encoding());
        let Ok(((tag, start, end, codes), _)) = decoded else { return Err(damaged("is in another format")) };
        if tag != self.tag {
            return Err(damaged("belongs to another run"));
        } else if start != self.expected.start || end <= start || end > self.expected.end {
            return Err(damaged("is out of sequence"));
        }
        self.expected.start = end;
        self.mark.pass(length, body_sum);
        Ok(Some(Block { slots: start..end, codes }))
    }
}

impl Iterator for Blocks {
    type Item = Result<Block, StoreError>;

    fn next(&mut self) -> Option<Self::Item> {
        let block = self.read().transpose();
        if !matches!(block, Some(Ok(_))) {
            self.size = self.mark.length;
        }
        block
    }
}

/// The right to append to a file, which one process has at a time.
pub(super) struct Appender {
    path: PathBuf,
    file: File,
    lock: File,
    tag: u64,
    open: Block,
    /// The end of the blocks that are on the disk.
    pub(super) mark: Mark,
    flushed: Instant,
}

impl Appender {
    pub(super) fn lock(path: &Path, tag: u64) -> Result<Self, StoreError> {
        let open = |path: &Path| {
            File::options().write(true).create(true).truncate(false).open(path).map_err(StoreError::io(path))
        };
        // On Windows a lock keeps readers out too, so there it is taken on a file of its own.
        let (file, lock) =
            (open(path)?, open(&if cfg!(windows) { path.with_extension("lock") } else { path.to_owned() })?);
        // Any other failure means that the file system has no locks, as on many clusters.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(StoreError::Busy(path.to_owned()));
        }
        let (open, mark) = Default::default();
        Ok(Self { path: path.to_owned(), file, lock, tag, open, mark, flushed: Instant::now() })
    }

    /// Drops a torn tail, and appends from there.
    pub(super) fn cut(&mut self, mark: Mark) -> Result<(), StoreError> {
        self.mark = mark;
        let cut = self.file.set_len(mark.length).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map(drop).map_err(StoreError::io(&self.path))
    }

    pub(super) fn append(&mut self, slots: &Range<u64>, codes: &[u8]) -> Result<(), StoreError> {
        let start = if self.open.slots.is_empty() { slots.start } else { self.open.slots.start };
        self.open.slots = start..slots.end;
        self.open.codes.extend_from_slice(codes);
        if self.open.codes.len() >= FULL { self.flush() } else { Ok(()) }
    }

    /// Puts the open block on the disk, so that only the last block can ever be torn.
    pub(super) fn flush(&mut self) -> Result<(), StoreError> {
        let Block { slots, codes } = std::mem::take(&mut self.open);
        if slots.is_empty() {
            return Ok(());
        }
        let mut write = || {
            let body = bincode::encode_to_vec((self.tag, slots.start, slots.end, &codes), encoding());
            let body = body.map_err(io::Error::other)?;
            let (length, body_sum) = (body.len() as u32, crc32fast::hash(&body));
            let head = [length, body_sum].map(u32::to_le_bytes).concat();
            self.mark.pass(length, body_sum);
            self.file.write_all(&[&head[..], &crc32fast::hash(&head).to_le_bytes()].concat())?;
            self.file.write_all(&body)?;
            self.file.sync_data()
        };
        let written = write();
        self.flushed = Instant::now();
        written.map_err(StoreError::io(&self.path))
    }
}

impl Drop for Appender {
    /// A child process that is just starting shares the file, and would keep it locked a moment longer.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

impl Keeper for Appender {
    fn keep(&mut self, chunk: Option<&Chunk>) -> Result<(), RunError> {
        chunk.into_iter().try_for_each(|chunk| self.append(&chunk.slots, &chunk.codes))?;
        if self.flushed.elapsed() >= STALE {
            self.flush()?;
        }
        Ok(())
    }
}
