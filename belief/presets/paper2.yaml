# Friends spend weekend evenings together, and coworkers long stretches of office hours.
layers: [friendship, coworkers]
interactions:
  - {type: friends, min_scans: 10, days: weekend, hours: "21:00-24:00"}
  - {type: coworkers, min_scans: 60, days: weekdays, hours: "08:00-16:00"}
updates:
  friends: {friendship: 1}
  coworkers: {coworkers: 1}
