//! Plays eight episodes at once, always taking the action that `lookahead` rates best.
//!
//!     cargo run --example greedy [ENDPOINT]

use layoutenv::reply::Summary;
use layoutenv::request::Reset;
use layoutenv::{Action, Client, Episode};
use tokio::task::JoinSet;

async fn play(client: Client, seed: u64) -> layoutenv::Result<Summary> {
    let mut episode = Episode::reset(&client, Reset::seeded(seed)).await?;
    while !episode.is_done() {
        let quality = episode.lookahead().await?;
        // Index 0, which ends the episode, wins when no edit helps.
        let best =
            (1..quality.len()).fold(0, |best, i| if quality[i] > quality[best] { i } else { best });
        episode.step(Action::from_index(best as u32)).await?;
    }
    Ok(episode.grade().await?.summary)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> layoutenv::Result<()> {
    let endpoint = std::env::args().nth(1);
    let client = Client::connect(endpoint.as_deref().unwrap_or("tcp://127.0.0.1:5555"))?;
    let games: JoinSet<_> = (0..8).map(|seed| play(client.clone(), seed)).collect();
    for game in games.join_all().await {
        let Summary { seed, steps, final_quality, .. } = game?;
        println!("seed {seed}: {steps} steps, Q {final_quality}");
    }
    Ok(())
}
