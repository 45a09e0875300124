//! Prepared tables on disk: one file for each kind of goal.
//!
//! A file is written under a temporary name and renamed, so a reader sees all of it or none.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::catalogue::{GoalKind, build_table, classes};
use super::format::{pieces, read};
use super::partition::{self, Partition, Tier};
use super::pattern::Table;
use super::{Cache, Catalogue};
use crate::budget::{Budget, Stop};
use crate::puzzle::Shape;

const PARTIAL: &str = ".partial";

/// A file as it was when it was read. One that has changed since is read again.
type Stamp = (PathBuf, u64, Option<SystemTime>);

/// The tables of a file, or why it cannot be used.
static OPENED: Cache<Stamp, Result<Catalogue, String>> = Cache::empty();

#[derive(Debug)]
pub enum PrepareError {
    Stopped(Stop),
    Io(io::Error),
}

impl From<Stop> for PrepareError {
    fn from(stop: Stop) -> Self {
        PrepareError::Stopped(stop)
    }
}

impl From<io::Error> for PrepareError {
    fn from(error: io::Error) -> Self {
        PrepareError::Io(error)
    }
}

/// The folder of prepared tables.
#[derive(Clone, Debug)]
pub struct Store {
    pub folder: PathBuf,
}

impl Store {
    /// The folder that `TILESEARCH_CACHE` names, or else one in the user's cache folder.
    pub fn from_environment() -> Option<Store> {
        let named = std::env::var_os("TILESEARCH_CACHE").filter(|name| !name.is_empty());
        let folder =
            named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("tilesearch")))?;
        Some(Store { folder })
    }

    pub fn path(&self, kind: GoalKind) -> PathBuf {
        self.folder.join(format!("{}-blank{}.tiles", kind.shape, kind.blank))
    }

    fn stamp(&self, kind: GoalKind) -> Option<Stamp> {
        let path = self.path(kind);
        let metadata = fs::metadata(&path).ok()?;
        Some((path, metadata.len(), metadata.modified().ok()))
    }

    /// Whether this process has already read and checked the tables for a goal.
    pub fn is_open(&self, shape: Shape, blank: usize) -> bool {
        let opened = self.stamp(GoalKind::new(shape, blank)).and_then(|stamp| OPENED.get(&stamp));
        opened.is_some_and(|opened| opened.is_ok())
    }

    /// The tables for a goal, if they are stored and sound. The host hears once of a bad file.
    pub fn open(
        &self,
        shape: Shape,
        blank: usize,
        budget: &Budget,
    ) -> Result<Option<Catalogue>, Stop> {
        let kind = GoalKind::new(shape, blank);
        let Some(stamp) = self.stamp(kind) else { return Ok(None) };
        let opened = OPENED.get_or_build(stamp.clone(), budget, || {
            OPENED.forget(|other| other.0 == stamp.0 && *other != stamp);
            Ok(read(&stamp.0, kind, budget)?.inspect_err(|fault| {
                budget.host.warn(format!(
                    "the table file {} is not used: {fault}. prepare() with its shape and goal \
                     builds it again, and clear_tables() removes it",
                    stamp.0.display()
                ));
            }))
        })?;
        Ok(opened.as_ref().as_ref().ok().map(|catalogue| catalogue.turned_to(shape, blank)))
    }

    /// Builds and stores the tables for a goal, unless a sound file has them. The host hears the
    /// fraction that is done.
    pub fn prepare(&self, shape: Shape, blank: usize, budget: &Budget) -> Result<(), PrepareError> {
        let kind = GoalKind::new(shape, blank);
        if read(&self.path(kind), kind, budget)?.is_ok() {
            return Ok(());
        }
        // A folder that cannot be written should fail now, not after the build.
        fs::create_dir_all(&self.folder)?;
        tempfile::tempfile_in(&self.folder)?;
        self.remove_partial_files(Duration::from_secs(3600));

        let partitions = partition::tuned(kind.shape, kind.blank, Tier::Prepared);
        let keys = kind.table_keys(&partitions);
        let size = |&key| Ok(classes(key, budget)?.table_bytes() as f64);
        let sizes: Vec<f64> = keys.iter().map(size).collect::<Result<_, Stop>>()?;
        let (mut tables, mut done, total) = (Vec::new(), 0.0, sizes.iter().sum::<f64>());
        for (key, size) in keys.into_iter().zip(sizes) {
            let progress = |fraction| budget.host.progress((done + fraction * size) / total);
            tables.push(build_table(key, budget, &progress)?);
            done += size;
        }
        self.write(kind, &partitions, &tables, budget)?;
        OPENED.forget(|stamp| stamp.0 == self.path(kind));
        budget.host.progress(1.0);
        Ok(())
    }

    fn write(
        &self,
        kind: GoalKind,
        partitions: &[Partition],
        tables: &[Table],
        budget: &Budget,
    ) -> Result<(), PrepareError> {
        let mut name = tempfile::Builder::new();
        // Unlike a usual temporary file, this one may be shared by a whole class.
        #[cfg(unix)]
        name.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = name.prefix("tiles-").suffix(PARTIAL).tempfile_in(&self.folder)?;
        pieces(kind, partitions, tables, |piece| -> Result<(), PrepareError> {
            budget.check()?;
            Ok(file.write_all(piece)?)
        })?;
        file.persist(self.path(kind)).map_err(|failure| failure.error)?;
        Ok(())
    }

    /// The kinds of goal that have a file, sound or not.
    pub fn list(&self) -> Vec<GoalKind> {
        GoalKind::all().filter(|&kind| self.path(kind).is_file()).collect()
    }

    /// Removes the table files and nothing else in the folder.
    pub fn clear(&self) -> io::Result<()> {
        OPENED.forget(|_| true);
        self.remove_partial_files(Duration::ZERO);
        self.list().into_iter().try_for_each(|kind| fs::remove_file(self.path(kind)))
    }

    /// Sweeps up after processes that were killed as they wrote.
    fn remove_partial_files(&self, min_age: Duration) {
        for path in
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let age = || fs::metadata(&path).ok()?.modified().ok()?.elapsed().ok();
            if name.starts_with("tiles-")
                && name.ends_with(PARTIAL)
                && age().unwrap_or_default() >= min_age
            {
                let _ = fs::remove_file(&path);
            }
        }
    }
}
