//! A file that a parameter names, or the built-in one in its place.

use std::any::Any;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

/// One kind of file.
pub(crate) trait FileKind: Sync + RefUnwindSafe {
    /// How the name of such a file ends, and the most megabytes that it may have.
    fn limits(&self) -> (&'static str, usize);

    /// The built-in file, and what it holds.
    fn built_in(&'static self) -> (&'static [u8], Arc<dyn Contents>);

    /// Reads a file of this kind, or says what is wrong with it.
    fn read(&'static self, bytes: &[u8]) -> Result<Arc<dyn Contents>, String>;
}

/// What such a file holds.
pub(crate) trait Contents: Any + Send + Sync + RefUnwindSafe {
    /// Sixteen hex digits that name its numbers, however their file was saved.
    fn hash(&self) -> String;
}

#[derive(Clone)]
pub(crate) struct FileSlot {
    kind: &'static dyn FileKind,
    named: Option<Arc<Named>>,
    /// Whether the built-in file is spelled out though nobody named it.
    pub(crate) spells_built_in: bool,
}

struct Named {
    /// `PATH@HASH`, or `HASH` for a file that a release had built in.
    spelling: String,
    bytes: Vec<u8>,
    contents: Arc<dyn Contents>,
}

impl FileSlot {
    pub(crate) fn new(kind: &'static dyn FileKind) -> Self {
        Self { kind, named: None, spells_built_in: false }
    }

    pub(crate) fn is_set(&self) -> bool {
        self.named.is_some() || self.spells_built_in
    }

    pub(crate) fn spelling(&self) -> Option<String> {
        let built_in = || self.spells_built_in.then(|| self.contents().hash());
        self.named.as_ref().map(|named| named.spelling.clone()).or_else(built_in)
    }

    pub(crate) fn contents(&self) -> Arc<dyn Contents> {
        self.named.as_ref().map_or_else(|| self.kind.built_in().1, |named| Arc::clone(&named.contents))
    }

    /// The name under which [`FileSlot::load`] looks for a copy of the file, and its bytes.
    pub(crate) fn copy(&self) -> (String, &[u8]) {
        let bytes = self.named.as_ref().map_or_else(|| self.kind.built_in().0, |named| &named.bytes);
        (self.copy_name(&self.contents().hash()), bytes)
    }

    fn copy_name(&self, hash: &str) -> String {
        format!("{}.{}", hash.to_ascii_lowercase(), self.kind.limits().0)
    }

    /// Reads the file that `text` names. One that is pinned by its hash is taken from among `copies` if it is there.
    /// The path is spelled back as an absolute one, so that it holds from any folder.
    pub(crate) fn load(&mut self, text: &str, copies: Option<&Path>) -> Result<(), String> {
        let (path, pinned) = match text.rsplit_once('@') {
            Some((path, hash)) if is_hash(hash) => (Some(path), Some(hash)),
            _ if is_hash(text) => (None, Some(text)),
            _ => (Some(text), None),
        };
        let path = path.map(std::path::absolute).transpose().map_err(|error| error.to_string())?;
        let prefix = match path.as_deref().map(Path::to_str) {
            None => String::new(),
            Some(Some(path)) if !path.contains(',') => format!("{path}@"),
            Some(_) => return Err("a spec cannot spell a path that has a comma or is not Unicode".to_owned()),
        };
        let copy = copies.zip(pinned).map(|(folder, hash)| folder.join(self.copy_name(hash)));
        let (bytes, contents, stale) = match (copy.filter(|copy| copy.exists()), path) {
            (Some(copy), _) => {
                let (bytes, contents) =
                    self.read(&copy).map_err(|fault| format!("{}: {fault}", copy.display()))?;
                (bytes, contents, format!("{} has changed, and its hash is now", copy.display()))
            }
            (None, Some(path)) => {
                let (bytes, contents) = self.read(&path)?;
                (bytes, contents, "the file has changed, and its hash is now".to_owned())
            }
            (None, None) => {
                let (bytes, contents) = self.kind.built_in();
                (
                    bytes.into(),
                    contents,
                    "name its file by its path, as the built-in one has the hash".to_owned(),
                )
            }
        };
        let hash = contents.hash();
        if pinned.is_some_and(|wanted| !wanted.eq_ignore_ascii_case(&hash)) {
            return Err(format!("{stale} {hash}"));
        }
        self.named = Some(Arc::new(Named { spelling: prefix + &hash, bytes, contents }));
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<(Vec<u8>, Arc<dyn Contents>), String> {
        let (mut bytes, megabytes) = (Vec::new(), self.kind.limits().1);
        let read =
            File::open(path).and_then(|file| file.take((megabytes << 20) as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(|error| error.to_string())? > megabytes << 20 {
            return Err(format!("it is over {megabytes} MB, the most that such a file may be"));
        }
        let contents = self.kind.read(&bytes)?;
        Ok((bytes, contents))
    }
}

/// Whether `text` is a file's hash, and so not a path.
pub fn is_hash(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl PartialEq for FileSlot {
    fn eq(&self, other: &Self) -> bool {
        self.spelling() == other.spelling()
    }
}

impl fmt::Debug for FileSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelling().fmt(f)
    }
}
