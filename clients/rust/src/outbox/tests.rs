use super::*;
use crate::Value;

/// An outbox on a clock of its own. A request's message is its id.
struct Bench {
    outbox: Outbox,
    now: Instant,
}

type Answer = oneshot::Receiver<Result<Vec<u8>>>;

impl Bench {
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
        assert!(outbox.entries.is_empty() && outbox.lanes.is_empty() && outbox.unsent.is_empty());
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
    let mut bench = Bench::new(Options::default());
    for (id, episodes) in (1..).zip([&["a"][..], &["b"], &["a", "b", "a"], &["b"], &[]]) {
        bench.submit(id, episodes);
    }
    assert_eq!(bench.sent(), [1, 2, 5]);
    for (answered, released) in [(2, &[][..]), (1, &[3]), (3, &[4]), (4, &[]), (5, &[])] {
        bench.accept(answered);
        assert_eq!(bench.sent(), released);
    }
    bench.assert_empty();
}

#[test]
fn the_window_holds_requests_back_and_a_second_reply_does_not_widen_it() {
    let mut bench = Bench::new(Options { max_in_flight: 2, ..Options::default() });
    (1..=5).for_each(|id| drop(bench.submit(id, &[])));
    assert_eq!(bench.sent(), [1, 2]);
    bench.accept(2);
    bench.accept(2);
    assert_eq!(bench.sent(), [3]);
}

#[test]
fn silence_and_disconnection_resend_only_what_was_sent() {
    let mut bench = Bench::new(Options::default());
    bench.submit(1, &["a"]);
    bench.submit(2, &["a"]);
    assert!(!bench.outbox.flush(bench.now, |_| false));
    assert_eq!(bench.sent(), [1]);
    assert_eq!(bench.wait(), Options::default().resend_after);
    assert_eq!(bench.sent(), [1]);
    bench.outbox.resend_all();
    assert_eq!(bench.sent(), [1]);
}

#[test]
fn pauses_double_up_to_a_second_and_the_deadline_reports_the_last_refusal() {
    let mut bench = Bench::new(Options::default());
    let start = bench.now;
    let mut answer = bench.submit(1, &["a"]);
    let mut longest = FIRST_PAUSE;
    while bench.sent() == [1] {
        bench.reply(1, "error", retryable("a_later_code"));
        let pause = bench.wait();
        assert!(pause <= longest && (pause >= longest / 2 || bench.outbox.entries.is_empty()));
        longest = LONGEST_PAUSE.min(2 * longest);
    }
    assert_eq!(bench.now - start, Options::default().deadline);
    let error = answer.try_recv().unwrap().unwrap_err();
    assert_eq!((error.code, error.message.as_str()), (ErrorCode::Unknown, "not now"));
    bench.assert_empty();
}

#[test]
fn a_retryable_row_or_part_repeats_the_whole_message() {
    for field in ["errors", "replies"] {
        let mut bench = Bench::new(Options::default());
        let mut answer = bench.submit(1, &[]);
        bench.sent();
        let parts = vec![map([]), map([("error", retryable("unavailable"))])];
        bench.reply(1, field, parts.into());
        assert!(bench.wait() <= FIRST_PAUSE);
        assert_eq!(bench.sent(), [1]);
        bench.accept(1);
        assert!(answer.try_recv().unwrap().is_ok());
    }
}

#[test]
fn queued_requests_share_the_deadline_and_leave_nothing_behind() {
    let mut bench = Bench::new(Options { resend_after: Duration::MAX, ..Options::default() });
    // Ids that fall, as they can across threads, expire from the back of the lane.
    let answers = [3, 2, 1].map(|id| bench.submit(id, &["a"]));
    bench.sent();
    bench.wait();
    for mut answer in answers {
        assert_eq!(answer.try_recv().unwrap().unwrap_err().code, ErrorCode::Unavailable);
    }
    assert_eq!(bench.sent(), []);
    bench.assert_empty();
}
