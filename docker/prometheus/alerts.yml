groups:
  - name: zeno
    rules:
      - alert: ZenoDown
        expr: up{job="zeno"} == 0 or rate(zeno_ticks_total[1m]) == 0
        for: 1m
        annotations:
          summary: "{{ $labels.instance }} does not answer or does not tick"
      - alert: ZenoTicksLate
        expr: rate(zeno_late_ticks_total[5m]) / rate(zeno_ticks_total[5m]) > 0.01
        for: 5m
        annotations:
          summary: "Over 1% of the ticks of {{ $labels.instance }} are late"
      - alert: ZenoOverloaded
        expr: zeno_overload_level > 0
        for: 2m
        annotations:
          summary: "{{ $labels.instance }} sends fewer snapshots to keep up"
      - alert: ZenoRecordingStopped
        expr: zeno_recording == 0 and max_over_time(zeno_recording[1h]) == 1
        annotations:
          summary: "{{ $labels.instance }} has stopped recording; its disk may be full"
