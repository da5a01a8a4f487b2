//! The figures of the whole process, under the names that Prometheus gives them everywhere.

use std::fmt;

use procfs::WithCurrentSystemInfo;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;

/// Reads `/proc` at each request for the metrics. What cannot be read there is left out.
#[derive(Debug)]
pub struct Process;

impl Collector for Process {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let Ok(process) = procfs::process::Process::myself() else { return Ok(()) };
        let mut add = |name, help, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        if let Ok(stat) = process.stat() {
            let cpu = (stat.utime + stat.stime) as f64 / procfs::ticks_per_second() as f64;
            add("process_cpu_seconds", "User and system time used.", &ConstCounter::new(cpu))?;
            let resident = ConstGauge::new(stat.rss_bytes().get());
            add("process_resident_memory_bytes", "Resident memory.", &resident)?;
        }
        if let Ok(count) = process.fd_count() {
            add("process_open_fds", "Open file descriptors.", &ConstGauge::new(count as u64))?;
        }
        Ok(())
    }
}
