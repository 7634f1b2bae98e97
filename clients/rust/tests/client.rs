//! The public interface against the real program, which `LAYOUTENV_PROGRAM` may name.

use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use layoutenv::request::{Fork, Info, Reset, Trajectory, draw_id};
use layoutenv::{
    Action, Client, Direction, Episode, ErrorCode, Line, Magnitude, NamedAction, Options, Stretch,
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

    let request = Trajectory { episode_id: episode.id().into(), ..Trajectory::default() };
    let steps = fleet.client.call(request).await.unwrap().steps;
    assert_eq!(steps.len(), actions.len());
    for step in steps {
        let NamedAction { element_id, action, param, magnitude } = step.action;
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

    let labelled = Fork { run: Some("twigs".into()), ..Fork::default() };
    let twig = episode.fork_with(labelled).await.unwrap();
    assert_eq!(twig.observation().step, 1);
    assert_eq!(twig.grade().await.unwrap().summary.run.as_deref(), Some("twigs"));
}

#[tokio::test]
async fn bad_settings_are_errors() {
    for endpoint in ["127.0.0.1:5555", "", "ipc://a\0b"] {
        let error = Client::connect(endpoint).unwrap_err();
        assert_eq!(error.code, ErrorCode::BadRequest);
        assert!(error.to_string().contains(&format!("{endpoint:?}")));
    }
    let options = Options { max_in_flight: 0, ..Options::default() };
    assert_eq!(
        Client::connect_with("inproc://nobody", options).unwrap_err().code,
        ErrorCode::BadRequest
    );
}

#[tokio::test]
async fn a_call_outlives_its_client_and_the_connection_ends_with_both() {
    let options = Options { deadline: Duration::from_millis(20), ..Options::default() };
    let pending = Client::connect_with("ipc://nobody", options).unwrap().call(Info {});
    assert!(pending.await.unwrap_err().message.starts_with("no reply from"));
    tokio::task::yield_now().await;
    assert_eq!(tokio::runtime::Handle::current().metrics().num_alive_tasks(), 0);
}
