//! Passes requests through the Rust client's typed messages. tests/e2e/drivers.py has the contract.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Read, Write, stdin, stdout};
use std::pin::Pin;
use std::time::Duration;

use layoutenv::request::{self, Batch, Request};
use layoutenv::{Client, Options, Result, Value, reply};
use serde::Serialize;
use serde::de::DeserializeOwned;

type Answer = Pin<Box<dyn Future<Output = Value>>>;
type Reader = Box<dyn Fn(&reply::Batch) -> Value>;

fn convert<T: DeserializeOwned>(value: &impl Serialize) -> T {
    rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap()
}

fn report(result: Result<impl Serialize>) -> Value {
    match result {
        Ok(reply) => convert(&reply),
        Err(error) => convert(&BTreeMap::from([("error", error)])),
    }
}

/// Calls the generic function with the type that the message's `op` names.
macro_rules! by_op {
    ($function:ident($to:expr, $message:expr)) => {
        match $message["op"].as_str().unwrap() {
            "info" => $function::<request::Info>($to, $message),
            "status" => $function::<request::Status>($to, $message),
            "reset" => $function::<request::Reset>($to, $message),
            "step" => $function::<request::Step>($to, $message),
            "packed" => $function::<request::Packed>($to, $message),
            "state" => $function::<request::State>($to, $message),
            "fork" => $function::<request::Fork>($to, $message),
            "lookahead" => $function::<request::Lookahead>($to, $message),
            "snapshot" => $function::<request::Snapshot>($to, $message),
            "measure" => $function::<request::Measure>($to, $message),
            "grade" => $function::<request::Grade>($to, $message),
            "trajectory" => $function::<request::Trajectory>($to, $message),
            "episodes" => $function::<request::Episodes>($to, $message),
            op => panic!("no operation is named {op}"),
        }
    };
}

trait Typed: Request<Reply: Serialize> + DeserializeOwned + 'static {}
impl<R: Request<Reply: Serialize> + DeserializeOwned + 'static> Typed for R {}

fn call<R: Typed>(client: &Client, message: &Value) -> Answer {
    let pending = client.call(convert::<R>(message));
    Box::pin(async { report(pending.await) })
}

fn add<R: Typed>(batch: &mut Batch, message: &Value) -> Reader {
    let slot = batch.add(convert::<R>(message)).unwrap();
    Box::new(move |replies| report(replies.get(&slot)))
}

fn submit(client: &Client, message: &Value) -> Answer {
    let Some(parts) = message["requests"].as_array() else {
        return by_op!(call(client, message));
    };
    let mut batch = Batch::default();
    let readers: Vec<_> = parts.iter().map(|part| by_op!(add(&mut batch, part))).collect();
    let pending = client.call(batch);
    Box::pin(async move {
        report(pending.await.map(|replies| {
            let parts: Vec<_> = readers.iter().map(|read| read(&replies)).collect();
            BTreeMap::from([("replies", parts)])
        }))
    })
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::result::Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let options = Options::default()
        .deadline(Duration::from_millis(arguments[2].parse()?))
        .resend_after(Duration::from_millis(arguments[3].parse()?));
    let client = Client::connect_with(&arguments[1], options)?;
    let mut size = [0; 4];
    while stdin().read_exact(&mut size).is_ok() {
        let mut round = vec![0; u32::from_ne_bytes(size) as usize];
        stdin().read_exact(&mut round)?;
        let messages: Vec<Value> = rmp_serde::from_slice(&round)?;
        let pending: Vec<_> = messages.iter().map(|message| submit(&client, message)).collect();
        let mut answers = Vec::new();
        for answer in pending {
            answers.push(answer.await);
        }
        stdout().write_all(&rmp_serde::to_vec(&answers)?)?;
        stdout().flush()?;
    }
    Ok(())
}
