use super::*;
use crate::Value;

/// An outbox on a clock of its own. A request's message is its id.
struct Fixture {
    outbox: Outbox,
    now: Instant,
}

type Answer = oneshot::Receiver<Result<Vec<u8>>>;

impl Fixture {
    fn new(options: Options) -> Self {
        Self { outbox: Outbox::new("tcp://broker:1", options), now: Instant::now() }
    }

    fn submit(&mut self, id: u8, episodes: &[&str]) -> Answer {
        let (answer, receiver) = oneshot::channel();
        let episodes = episodes.iter().map(ToString::to_string).collect();
        self.outbox
            .submit(Submission { id: id.into(), message: vec![id], episodes, answer }, self.now);
        receiver
    }

    fn sent(&mut self) -> Vec<u8> {
        let mut ids = Vec::new();
        self.outbox.flush(self.now, |message| {
            ids.extend(message);
            true
        });
        ids
    }

    fn reply(&mut self, id: u8, field: &str, value: Value) {
        let reply = map([("id", id.into()), (field, value)]);
        self.outbox.receive(rmp_serde::to_vec(&reply).unwrap(), self.now);
    }

    fn accept(&mut self, id: u8) {
        self.reply(id, "ok", true.into());
    }

    /// Moves the clock to the next alarm, and returns by how much.
    fn wait(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.now, self.outbox.next_alarm().unwrap());
        self.outbox.advance(self.now);
        self.now - before
    }

    fn assert_empty(&self) {
        let outbox = &self.outbox;
        assert!(outbox.entries.is_empty() && outbox.queues.is_empty() && outbox.unsent.is_empty());
        assert_eq!((outbox.in_flight, outbox.next_alarm()), (0, None));
    }
}

fn map<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.map(|(key, value)| (key.into(), value)).into())
}

fn retryable(code: &str) -> Value {
    map([("code", code.into()), ("message", "not now".into()), ("retryable", true.into())])
}

#[test]
fn a_request_waits_for_every_episode_that_it_names() {
    let mut fixture = Fixture::new(Options::default());
    for (id, episodes) in (1..).zip([&["a"][..], &["b"], &["a", "b", "a"], &["b"], &[]]) {
        fixture.submit(id, episodes);
    }
    assert_eq!(fixture.sent(), [1, 2, 5]);
    for (answered, released) in [(2, &[][..]), (1, &[3]), (3, &[4]), (4, &[]), (5, &[])] {
        fixture.accept(answered);
        assert_eq!(fixture.sent(), released);
    }
    fixture.assert_empty();
}

#[test]
fn the_window_holds_requests_back_and_a_second_reply_does_not_widen_it() {
    let mut fixture = Fixture::new(Options { max_in_flight: 2, ..Options::default() });
    (1..=5).for_each(|id| drop(fixture.submit(id, &[])));
    assert_eq!(fixture.sent(), [1, 2]);
    fixture.accept(2);
    fixture.accept(2);
    assert_eq!(fixture.sent(), [3]);
}

#[test]
fn silence_and_disconnection_resend_only_what_was_sent() {
    let mut fixture = Fixture::new(Options::default());
    fixture.submit(1, &["a"]);
    fixture.submit(2, &["a"]);
    assert!(!fixture.outbox.flush(fixture.now, |_| false));
    assert_eq!(fixture.sent(), [1]);
    assert_eq!(fixture.wait(), Options::default().resend_after);
    assert_eq!(fixture.sent(), [1]);
    fixture.outbox.resend_all();
    assert_eq!(fixture.sent(), [1]);
}

#[test]
fn pauses_double_up_to_a_second_and_the_deadline_reports_the_last_refusal() {
    let mut fixture = Fixture::new(Options::default());
    let start = fixture.now;
    let mut answer = fixture.submit(1, &["a"]);
    let mut longest = FIRST_PAUSE;
    while fixture.sent() == [1] {
        fixture.reply(1, "error", retryable("a_later_code"));
        let pause = fixture.wait();
        assert!(pause <= longest && (pause >= longest / 2 || fixture.outbox.entries.is_empty()));
        longest = LONGEST_PAUSE.min(2 * longest);
    }
    assert_eq!(fixture.now - start, Options::default().deadline);
    let error = answer.try_recv().unwrap().unwrap_err();
    assert_eq!((error.code, error.message.as_str()), (ErrorCode::Unknown, "not now"));
    fixture.assert_empty();
}

#[test]
fn a_retryable_row_or_part_repeats_the_whole_message() {
    for field in ["errors", "replies"] {
        let mut fixture = Fixture::new(Options::default());
        let mut answer = fixture.submit(1, &[]);
        fixture.sent();
        let parts = vec![map([]), map([("error", retryable("unavailable"))])];
        fixture.reply(1, field, parts.into());
        assert!(fixture.wait() <= FIRST_PAUSE);
        assert_eq!(fixture.sent(), [1]);
        fixture.accept(1);
        assert!(answer.try_recv().unwrap().is_ok());
    }
}

#[test]
fn queued_requests_share_the_deadline_and_leave_nothing_behind() {
    let mut fixture = Fixture::new(Options { resend_after: Duration::MAX, ..Options::default() });
    // Ids that fall, as they can across threads, expire from the back of the queue.
    let answers = [3, 2, 1].map(|id| fixture.submit(id, &["a"]));
    fixture.sent();
    fixture.wait();
    for mut answer in answers {
        assert_eq!(answer.try_recv().unwrap().unwrap_err().code, ErrorCode::Unavailable);
    }
    assert_eq!(fixture.sent(), []);
    fixture.assert_empty();
}
