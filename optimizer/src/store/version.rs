//! The plans of studies, tournaments and exploits, each of which states its version.

use crate::Error;
use crate::layout::Kind;
use dainte_sim::internal::settings::Setting;
use serde::de::DeserializeOwned;

pub(super) const VERSION: u32 = 1;

pub(super) fn read_plan<T: DeserializeOwned>(file: &Setting, kind: Kind) -> Result<T, Error> {
    let version = file.need("version")?;
    let cause = match version.read::<u32>()? {
        VERSION => return Ok(file.read()?),
        0 => "there is no version 0".to_owned(),
        _ => format!(
            "this {} is from a newer Dainte; this one reads version {VERSION}, so upgrade",
            kind.name()
        ),
    };
    Err(version.error(cause).into())
}
