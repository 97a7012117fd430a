//! The owner, mode and extended attributes of a file, which each system keeps in its own way.

pub use system::*;

#[cfg(unix)]
mod system {
    use std::fs::{self, File, OpenOptions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use std::path::Path;

    use xattr::FileExt;

    /// Gives `new` the owner, group, extended attributes and mode of `old`. Fails if it cannot take the place of `old`.
    pub fn transfer(old: &File, new: &File) -> io::Result<()> {
        let (wanted, present) = (old.metadata()?, new.metadata()?);
        // A file that is mounted by itself is on another device than its folder.
        if wanted.nlink() > 1 || wanted.dev() != present.dev() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        if (wanted.uid(), wanted.gid()) != (present.uid(), present.gid()) {
            fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
        }
        // The new file can have inherited some from its folder. A file system without attributes cannot list them.
        for name in [old, new].into_iter().flat_map(File::list_xattr).flatten().collect::<Vec<_>>() {
            match (old.get_xattr(&name)?, new.get_xattr(&name)?) {
                (Some(value), other) if other.as_ref() != Some(&value) => new.set_xattr(&name, &value)?,
                (None, Some(_)) => new.remove_xattr(&name)?,
                _ => {}
            }
        }
        new.set_permissions(wanted.permissions())
    }

    pub fn with_mode(options: &mut OpenOptions, mode: u32) -> &mut OpenOptions {
        options.mode(mode)
    }

    /// Takes every right from the group and from others.
    pub fn make_private(path: &Path) -> io::Result<()> {
        fs::set_permissions(path, fs::Permissions::from_mode(fs::metadata(path)?.mode() & 0o700))
    }

    pub fn get(path: &Path, name: &str) -> Option<Vec<u8>> {
        xattr::get_deref(path, name).ok()?
    }

    pub fn set(path: &Path, name: &str, value: &[u8]) -> io::Result<()> {
        xattr::set_deref(path, name, value)
    }
}

#[cfg(not(unix))]
mod system {
    use std::ffi::OsString;
    use std::fs::{self, File, OpenOptions};
    use std::io;
    use std::path::Path;

    /// The standard library can neither copy an access list nor count hard links, so a file is always overwritten in place.
    pub fn transfer(_old: &File, _new: &File) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn with_mode(options: &mut OpenOptions, _mode: u32) -> &mut OpenOptions {
        options
    }

    /// What lies in the user's profile inherits its access list, which is private.
    pub fn make_private(_path: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn get(path: &Path, name: &str) -> Option<Vec<u8>> {
        fs::read(stream(path, name)).ok()
    }

    pub fn set(path: &Path, name: &str, value: &[u8]) -> io::Result<()> {
        fs::write(stream(path, name), value)
    }

    /// An alternate data stream of NTFS.
    fn stream(path: &Path, name: &str) -> OsString {
        OsString::from_iter([path.as_os_str(), ":".as_ref(), name.as_ref()])
    }
}
