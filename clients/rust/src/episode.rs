use crate::layout::Observation;
use crate::reply::{self, Outcome};
use crate::request::{Fork, Grade, Lookahead, Reset, State, Step};
use crate::{Client, Result, SentAction, Value};

/// An episode and its latest observation, which numbers the next step.
#[derive(Debug)]
pub struct Episode {
    client: Client,
    id: String,
    observation: Observation,
    done: bool,
}

impl Episode {
    /// Begins an episode.
    pub async fn reset(client: &Client, request: Reset) -> Result<Self> {
        Ok(Self::begun(client, client.call(request).await?))
    }

    /// Takes up a stored episode where it stands.
    pub async fn resume(client: &Client, id: impl Into<String>) -> Result<Self> {
        let id = id.into();
        let reply::State { done, observation } = client.call(State::new(&id)).await?;
        Ok(Self { client: client.clone(), id, observation, done })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn observation(&self) -> &Observation {
        &self.observation
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Takes an action, or a vector or array of them as one step.
    ///
    /// A step that was cancelled or ran out of time may have been taken. Repeat it, and it is taken
    /// once in all; another action in its place is a [`Conflict`](crate::ErrorCode::Conflict).
    pub async fn step(&mut self, action: impl Into<SentAction>) -> Result<Outcome> {
        self.step_with_note(action, Value::Nil).await
    }

    /// As [`step`](Self::step), and stores a note with it, such as a model's reply.
    pub async fn step_with_note(
        &mut self,
        action: impl Into<SentAction>,
        note: impl Into<Value>,
    ) -> Result<Outcome> {
        let step = Step::new(&self.id, self.observation.step, action);
        let reply = self.client.call(step.note(note)).await?;
        self.observation = reply.observation;
        self.done = reply.outcome.done;
        Ok(reply.outcome)
    }

    /// An independent copy, as the episode was at the latest observation.
    pub async fn fork(&self) -> Result<Self> {
        self.fork_with(Fork::default()).await
    }

    /// As [`fork`](Self::fork), with the request's labels, new id or step. Its `episode_id` is
    /// replaced by this episode's.
    pub async fn fork_with(&self, request: Fork) -> Result<Self> {
        let step = request.step.or(Some(self.observation.step));
        let request = Fork { episode_id: self.id.clone(), step, ..request };
        Ok(Self::begun(&self.client, self.client.call(request).await?))
    }

    /// Q after each action, by [flat index](crate::Action::index).
    pub async fn lookahead(&self) -> Result<Vec<f64>> {
        Ok(self.client.call(Lookahead::new(&self.id)).await?.quality)
    }

    pub async fn grade(&self) -> Result<reply::Grade> {
        self.client.call(Grade::new(&self.id)).await
    }

    fn begun(client: &Client, reply: reply::Reset) -> Self {
        Self {
            client: client.clone(),
            id: reply.episode_id,
            observation: reply.observation,
            done: reply.done,
        }
    }
}
