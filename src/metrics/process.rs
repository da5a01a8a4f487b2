//! The figures of the whole process, under the names that Prometheus gives them everywhere.

use std::{fmt, fs};

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use rustix::param::{clock_ticks_per_second, page_size};

/// Reads `/proc` at each request for the metrics. What cannot be read there is left out.
#[derive(Debug)]
pub struct Process;

impl Collector for Process {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let mut add = |name, help, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        if let Some(usage) = Usage::read() {
            let cpu = ConstCounter::new(usage.cpu_seconds);
            add("process_cpu_seconds", "User and system time used.", &cpu)?;
            let resident = ConstGauge::new(usage.resident_bytes);
            add("process_resident_memory_bytes", "Resident memory.", &resident)?;
        }
        if let Ok(descriptors) = fs::read_dir("/proc/self/fd") {
            // The listing itself has one open.
            let open = ConstGauge::new(descriptors.count().saturating_sub(1) as u64);
            add("process_open_fds", "Open file descriptors.", &open)?;
        }
        Ok(())
    }
}

struct Usage {
    cpu_seconds: f64,
    resident_bytes: u64,
}

impl Usage {
    fn read() -> Option<Self> {
        let stat = fs::read_to_string("/proc/self/stat").ok()?;
        // The second field is the program's name in brackets, which may have spaces.
        let (_, from_third) = stat.rsplit_once(") ")?;
        // Fields have the numbers that the manual page proc_pid_stat(5) gives them.
        let field = |number: usize| from_third.split(' ').nth(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)?;
        Some(Self {
            cpu_seconds: ticks as f64 / clock_ticks_per_second() as f64,
            resident_bytes: field(24)? * page_size() as u64,
        })
    }
}
