format: 1
name: Clinic
about: Patients queue for doctors, with patience, triage and shifts.
script: clinic.lua
params:
  servers: {default: 3, type: integer, min: 0, about: "doctors on duty"}
  arrivals: {default: 0.04, min: 0, about: "patients a second"}
  service: {default: 0.0166, min: 0.000001, about: "patients a second that one doctor sees"}
  patience: {default: 0, min: 0, about: "the mean seconds before giving up; 0 is endless"}
  urgent: {default: 0, min: 0, max: 1, about: "the share that triage puts first"}
  preempt: {default: false, about: "whether the urgent take a doctor from the others"}
  night: {default: 0, type: integer, min: 0, about: "doctors who are off for every second 12-hour shift"}
  patients: {default: 5000, min: 1, about: "the arrivals to expect after the warm-up"}
kinds:
  patient: {fields: {urgent: bool}, start: visit}
world: {start: admit}
resources:
  doctors: {capacity: params.servers, preempt: params.preempt}
tallies: [urgent_stay, other_stay]
warmup: 50 / params.service
until: 50 / params.service + params.patients / math.max(params.arrivals, 1e-6)
measures:
  mean_wait: resources.doctors.mean_wait
  gave_up: share_who_gave_up()
  urgent_stay: tallies.urgent_stay.mean
  other_stay: tallies.other_stay.mean
  utilisation: resources.doctors.utilisation
view:
  status: {waiting: resources.doctors.waiting, seen: resources.doctors.served, gave up: resources.doctors.gave_up}
  kinds:
    patient:
      colour_by: holds(me, resources.doctors) and "with a doctor" or me.urgent and "urgent" or "waiting"
      colours: {with a doctor: green, urgent: red, waiting: yellow}
      poses: {visit: stand}
