//! The public interface against the real program, which `LAYOUTENV_PROGRAM` may name.

use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use layoutenv::brief::{Change, Rule, RuleKind};
use layoutenv::layout::{Mode, Part, Sample, SampleElement, Track, Weights};
use layoutenv::request::{
    Fork, Info, Measure, Packed, PictureOptions, Reset, Setup, Trajectory, draw_id,
};
use layoutenv::{
    Action, Client, Direction, Episode, ErrorCode, Line, Magnitude, NamedAction, Options,
    SentAction, Stretch, Target,
};

/// A broker and a worker on a store of their own.
struct Fleet {
    processes: [Child; 2],
    folder: PathBuf,
    client: Client,
}

impl Fleet {
    fn start() -> Self {
        let built = concat!(env!("CARGO_MANIFEST_DIR"), "/../../build/bin/layoutenv");
        let program = std::env::var("LAYOUTENV_PROGRAM").unwrap_or(built.into());
        let folder = std::env::temp_dir().join(format!("layoutenv-{}", draw_id()));
        std::fs::create_dir(&folder).unwrap();
        let start = |arguments: &str| {
            let mut command = Command::new(&program);
            command.args(arguments.split(' ')).arg("--quiet").current_dir(&folder);
            command.spawn().unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"))
        };
        let processes = [
            start("broker --bind ipc://agents --worker-bind ipc://workers"),
            start("worker --connect ipc://workers --store store"),
        ];
        let client = Client::connect(&format!("ipc://{}/agents", folder.display())).unwrap();
        Self { processes, folder, client }
    }
}

impl Drop for Fleet {
    fn drop(&mut self) {
        for process in &mut self.processes {
            let _ = process.kill();
            let _ = process.wait();
        }
        let _ = std::fs::remove_dir_all(&self.folder);
    }
}

#[tokio::test]
#[ignore = "needs the layoutenv program; run with --include-ignored"]
async fn the_server_reads_typed_actions_as_they_are_named() {
    let fleet = Fleet::start();
    let mut episode = Episode::reset(&fleet.client, Reset::seeded(1)).await.unwrap();
    let actions = [
        (Action::Move(1, Direction::Right, Magnitude::Small), "1 MOVE RIGHT SMALL"),
        (Action::Resize(0, Stretch::Taller, Magnitude::Large), "0 RESIZE TALLER LARGE"),
        (Action::Align(2, Line::CenterY), "2 ALIGN CENTER_Y MEDIUM"),
        (Action::Snap(1), "1 SNAP GRID MEDIUM"),
        (Action::NoOp, "0 NO_OP NONE MEDIUM"),
    ];
    for (action, words) in actions {
        episode.step_with_note(action, words).await.unwrap();
    }
    assert!(episode.is_done());

    let request = Trajectory::new(episode.id());
    let steps = fleet.client.call(request).await.unwrap().steps;
    assert_eq!(steps.len(), actions.len());
    for step in steps {
        let NamedAction { element_id, action, param, magnitude, .. } = step.action;
        assert_eq!(step.note, Some(format!("{element_id} {action} {param} {magnitude}").into()));
    }
}

#[tokio::test]
#[ignore = "needs the layoutenv program; run with --include-ignored"]
async fn a_cancelled_step_is_taken_once_and_forks_are_independent() {
    let fleet = Fleet::start();
    let mut episode = Episode::reset(&fleet.client, Reset::seeded(2)).await.unwrap();
    tokio::select! {
        biased;
        _ = episode.step(Action::Snap(0)) => panic!("no reply comes without a turn of the runtime"),
        () = async {} => {}
    }
    assert_eq!(episode.step(Action::Snap(1)).await.unwrap_err().code, ErrorCode::Conflict);
    episode.step(Action::Snap(0)).await.unwrap();

    let mut fork = episode.fork().await.unwrap();
    assert!(fork.step(NamedAction::default()).await.unwrap().terminated);
    let resumed = Episode::resume(&fleet.client, episode.id()).await.unwrap();
    assert_eq!((resumed.is_done(), resumed.observation().step), (false, 1));
    assert_eq!(resumed.observation(), episode.observation());

    let labelled = Fork::default().run("twigs");
    let twig = episode.fork_with(labelled).await.unwrap();
    assert_eq!(twig.observation().step, 1);
    assert_eq!(twig.grade().await.unwrap().summary.run.as_deref(), Some("twigs"));
}

#[tokio::test]
#[ignore = "needs the layoutenv program; run with --include-ignored"]
async fn the_server_gets_what_the_setters_set() {
    let fleet = Fleet::start();
    let title = SampleElement::new("Title", [0.1, 0.1, 0.5, 0.2]).text("Sale").font_size(40.0);
    let sample = Sample::new([600.0, 800.0], [title]);
    let request = Reset::default()
        .episode_id("own")
        .sample(sample.clone())
        .max_steps(9)
        .weights(Weights::default().overlap(3.5))
        .image(PictureOptions::default().size(64));
    let reset = fleet.client.call(request).await.unwrap();
    assert_eq!((reset.episode_id.as_str(), reset.weights.overlap.abs()), ("own", 3.5));
    assert_eq!((reset.observation.max_steps, reset.observation.elements[0].font_size), (9, 0.05));
    assert!(reset.observation.image.unwrap().starts_with(b"\x89PNG"));

    let measure = Measure::new(sample).rules("modern");
    assert!(fleet.client.call(measure).await.unwrap_err().message.contains("modern"));

    let rows = Packed::new([("rows:0", Packed::RESET, 0), ("rows:1", Packed::RESET, 0)]);
    let rows = rows.seeds([5, 5]).reset(Setup::default().task("hard")).max_elements(12);
    let types = fleet.client.call(rows).await.unwrap().types;
    assert_eq!(types[..12], types[12..]);
    assert_ne!(types[7], 0, "a hard task has at least 8 elements");
}

#[tokio::test]
#[ignore = "needs the layoutenv program; run with --include-ignored"]
async fn a_list_of_edits_meets_a_brief_of_ones_own() {
    let fleet = Fleet::start();
    let title = SampleElement::new("Title", [0.1, 0.1, 0.5, 0.2]).text("Sale");
    let body = SampleElement::new("Bodytext", [0.2, 0.5, 0.8, 0.7]);
    let sample = Sample::new([600.0, 800.0], [title, body]).brief([
        Rule::new(RuleKind::Stack, [0, 1]).min(0.02).max(0.05),
        Rule::new(RuleKind::Line, [0, 1]).anchor(Line::Left),
    ]);
    let mut episode = Episode::reset(&fleet.client, Reset::default().sample(sample)).await.unwrap();
    let seen = episode.observation();
    assert_eq!(seen.elements[0].text.as_deref(), Some("Sale"));
    assert_eq!(seen.brief.as_ref().unwrap()[1].anchor, Some(Line::Left));
    let worst = &seen.defects.as_ref().unwrap()[0];
    assert_eq!((worst.rule, worst.direction), (0, Change::Move(Direction::Up)));

    let align = |id| NamedAction::new(id, "ALIGN", "LEFT");
    let edits = vec![
        NamedAction::place(1).cy(0.33).into(),
        align(0).target_id(Target::Canvas).into(),
        align(1).target_id(0).into(),
        NamedAction::place(0).element_ids([0, 1]).cx(0.5).into(),
        SentAction::from(Action::NoOp),
    ];
    assert!(episode.step(edits.clone()).await.unwrap().terminated);
    let grade = episode.grade().await.unwrap();
    assert_eq!((grade.summary.success, grade.defects), (true, Some(0)));
    let steps = fleet.client.call(Trajectory::new(episode.id())).await.unwrap().steps;
    assert_eq!(steps[0].action.edits, Some(edits));
}

#[tokio::test]
#[ignore = "needs the layoutenv program; run with --include-ignored"]
async fn hidden_numbers_are_nan_until_the_end() {
    let fleet = Fleet::start();
    let reset = Reset::seeded(1).track(Track::Language).show([Part::Brief]);
    let mut episode = Episode::reset(&fleet.client, reset).await.unwrap();
    let seen = episode.observation();
    let hidden = [seen.elements[0].cx, seen.metrics.overlap, seen.quality_score];
    assert!(hidden.iter().all(|number| number.is_nan()));
    assert!(seen.brief.is_some() && seen.defects.is_none());
    assert_eq!(seen.track, Some(Track::Language));

    episode.step([Action::Snap(0), Action::NoOp]).await.unwrap();
    let seen = episode.observation();
    assert!((seen.elements[0].cx + seen.metrics.overlap + seen.quality_score).is_finite());
}

#[test]
fn a_later_servers_name_is_no_error() {
    let packed = rmp_serde::to_vec("video").unwrap();
    assert_eq!(rmp_serde::from_slice::<Mode>(&packed).unwrap(), Mode::Unknown);
}

#[tokio::test]
async fn bad_settings_are_errors() {
    for endpoint in ["127.0.0.1:5555", "", "ipc://a\0b"] {
        let error = Client::connect(endpoint).unwrap_err();
        assert_eq!(error.code, ErrorCode::BadRequest);
        assert!(error.to_string().contains(&format!("{endpoint:?}")));
    }
    let options = Options::default().max_in_flight(0);
    assert_eq!(
        Client::connect_with("inproc://nobody", options).unwrap_err().code,
        ErrorCode::BadRequest
    );
}

#[tokio::test]
async fn a_call_outlives_its_client_and_the_connection_ends_with_both() {
    let options = Options::default().deadline(Duration::from_millis(20));
    let pending = Client::connect_with("ipc://nobody", options).unwrap().call(Info::default());
    assert!(pending.await.unwrap_err().message.starts_with("no reply from"));
    tokio::task::yield_now().await;
    assert_eq!(tokio::runtime::Handle::current().metrics().num_alive_tasks(), 0);
}
