//! The asynchronous client of LayoutEnv, where agents edit layouts until they meet a brief.
//!
//! ```no_run
//! use layoutenv::{Action, Client, Episode, Line, request::Reset};
//!
//! # async fn play() -> layoutenv::Result<()> {
//! let client = Client::connect("tcp://127.0.0.1:5555")?;
//! let mut episode = Episode::reset(&client, Reset::seeded(7).task("medium")).await?;
//! let outcome = episode.step(Action::Align(0, Line::CenterX)).await?;
//! println!("reward {}, Q {}", outcome.reward, episode.observation().quality_score);
//! # Ok(())
//! # }
//! ```
//!
//! [`Episode`] covers the usual loop. [`Client::call`] takes any message of [`request`], and gives
//! the matching one of [`reply`]. LayoutEnv's `docs/protocol.md` and `schema/messages.json`
//! describe their fields.
//!
//! Later versions add fields and variants, so the types are `#[non_exhaustive]`. Make one with `new`
//! or `default`, and then chain its setters or assign to its fields.

#[macro_use]
mod setters;

mod action;
mod async_socket;
mod batch;
pub mod brief;
mod client;
mod connection;
mod dialer;
mod episode;
mod error;
mod failover;
mod hidden;
mod keys;
pub mod layout;
mod message;
mod options;
mod outbox;
mod packed;
pub mod reply;
pub mod request;
mod status;

pub use action::{Action, Direction, Line, Magnitude, NamedAction, SentAction, Stretch, Target};
pub use batch::Slot;
pub use client::{Client, Pending};
pub use episode::Episode;
pub use error::{Error, ErrorCode, Result};
pub use keys::{KeySource, Keys};
pub use options::Options;
/// Any MessagePack value, such as a step's note.
pub use rmpv::Value;
