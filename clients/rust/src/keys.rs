//! CURVE keys, from files in ZeroMQ's certificate format. No error here quotes a secret.

use std::ffi::{c_char, c_int};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::{env, fmt};

use crate::{Error, ErrorCode, Result};

const KEY_LENGTH: usize = 40;
const MAX_FILE_BYTES: u64 = 4 << 20;

/// Where a [`Client`](crate::Client) gets its keys.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum KeySource {
    /// [`Keys::from_env`].
    #[default]
    Environment,
    Given(Keys),
    /// For a broker that has no keys, whatever the environment says.
    None,
}

impl From<Keys> for KeySource {
    fn from(keys: Keys) -> Self {
        Self::Given(keys)
    }
}

/// What an agent needs to reach a broker that has keys. Its `Debug` leaves the secret out.
#[derive(Clone)]
pub struct Keys {
    public: String,
    secret: String,
    broker: String,
}

impl Keys {
    /// From a `.key_secret` file of `layoutenv keygen`, which names the broker's key too.
    pub fn read(key: impl AsRef<Path>) -> Result<Self> {
        Self::load(key.as_ref(), None)
    }

    /// From any tool's secret certificate, and the broker's `.key` file.
    pub fn read_with_broker(key: impl AsRef<Path>, broker_key: impl AsRef<Path>) -> Result<Self> {
        Self::load(key.as_ref(), Some(broker_key.as_ref()))
    }

    /// From the files that `LAYOUTENV_KEY` and `LAYOUTENV_BROKER_KEY` name, if they are set.
    pub fn from_env() -> Result<Option<Self>> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        match (variable("LAYOUTENV_KEY"), variable("LAYOUTENV_BROKER_KEY")) {
            (Some(key), Some(broker_key)) => Self::read_with_broker(key, broker_key).map(Some),
            (Some(key), None) => Self::read(key).map(Some),
            (None, Some(_)) => {
                Err(bad("the broker's key is given without one's own; set LAYOUTENV_KEY"))
            }
            (None, None) => Ok(None),
        }
    }

    fn load(key: &Path, broker_key: Option<&Path>) -> Result<Self> {
        let own = Certificate::read(key)?;
        let secret = own.one("secret-key", "give a .key_secret file of `layoutenv keygen`")?;
        let public = public_key_of(&secret);
        if own.all("public-key")?.iter().any(|stated| *stated != public) {
            let name = own.name;
            return Err(bad(format!("{name}: its public-key does not belong to its secret-key")));
        }
        let broker = match broker_key {
            Some(path) => Certificate::read(path)?
                .one("public-key", "give a .key file of `layoutenv keygen`")?,
            None => own.one("broker-key", "name broker.key in LAYOUTENV_BROKER_KEY")?,
        };
        Ok(Self { public, secret, broker })
    }

    pub(crate) fn apply(&self, socket: &zmq::Socket) -> zmq::Result<()> {
        socket.set_curve_serverkey(self.broker.as_bytes())?;
        socket.set_curve_publickey(self.public.as_bytes())?;
        socket.set_curve_secretkey(self.secret.as_bytes())
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Keys");
        fields.field("public", &self.public).field("broker", &self.broker).finish_non_exhaustive()
    }
}

struct Certificate {
    name: String,
    text: String,
}

impl Certificate {
    fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Self { name, text: String::from_utf8_lossy(&bytes).into_owned() }),
            Err(_) if name.contains('\n') || (is_key(&name) && !name.contains(".key")) => {
                Err(bad("cannot read a key's file; give the file's path, not its content"))
            }
            Err(cause) => Err(bad(format!("cannot read {name}: {cause}"))),
        }
    }

    fn all(&self, field: &str) -> Result<Vec<&str>> {
        let values = self.text.lines().zip(1..).filter_map(|(line, number)| {
            let (name, value) = line.split_once('=')?;
            (name.trim() == field).then(|| (unquoted(value.trim()), number))
        });
        let checked = values.map(|(key, number): (_, usize)| {
            is_key(key).then_some(key).ok_or_else(|| {
                bad(format!("{}, line {number}: {field} must be 40 characters of Z85", self.name))
            })
        });
        checked.collect()
    }

    fn one(&self, field: &str, advice: &str) -> Result<String> {
        let is_text = !self.text.contains('\0');
        let advice = if is_text { advice } else { "it must be text in ASCII or UTF-8" };
        match self.all(field)?[..] {
            [key] => Ok(key.to_owned()),
            [] => Err(bad(format!("{} has no {field}; {advice}", self.name))),
            _ => Err(bad(format!("{} has more than one {field}", self.name))),
        }
    }
}

/// A value may be quoted, and followed by a comment.
fn unquoted(value: &str) -> &str {
    let (rest, end) = match value.chars().next() {
        Some(quote @ ('"' | '\'')) => (&value[1..], quote),
        _ => (value, ' '),
    };
    rest.split_once(end).map_or(rest, |(inside, _)| inside)
}

/// The bindings do not report a failure to decode, so the text must survive a round trip.
fn is_key(text: &str) -> bool {
    let encodes_back = |bytes: Vec<u8>| zmq::z85_encode(&bytes).is_ok_and(|again| again == text);
    text.len() == KEY_LENGTH && text.is_ascii() && zmq::z85_decode(text).is_ok_and(encodes_back)
}

#[allow(unsafe_code)]
fn public_key_of(secret: &str) -> String {
    // The bindings link libzmq, but lack this function of it.
    unsafe extern "C" {
        fn zmq_curve_public(public: *mut c_char, secret: *const c_char) -> c_int;
    }
    let (mut public, mut terminated) = ([0_u8; KEY_LENGTH + 1], [0_u8; KEY_LENGTH + 1]);
    terminated[..KEY_LENGTH].copy_from_slice(secret.as_bytes());
    // SAFETY: it reads one key with its NUL, and writes one, for which the buffers have room.
    unsafe { zmq_curve_public(public.as_mut_ptr().cast(), terminated.as_ptr().cast()) };
    String::from_utf8_lossy(&public[..KEY_LENGTH]).into_owned()
}

fn bad(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::BadRequest, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn debug_output_leaves_the_secret_out() {
        let secret = zmq::z85_encode(&[7; 32]).unwrap();
        let public = public_key_of(&secret);
        let keys = Keys { public: public.clone(), secret: secret.clone(), broker: public.clone() };
        let options = crate::Options::default().keys(keys);
        let shown = format!("{options:?}");
        assert!(shown.contains(&public) && !shown.contains(&secret));
    }
}
