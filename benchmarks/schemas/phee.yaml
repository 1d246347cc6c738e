Adverse_event:
  description: A drug or other treatment causes a harmful effect in a patient.
  roles: &roles
    subject: the patients who are treated
    age: how old the patients are
    gender: whether the patients are male or female
    race: the race or nationality of the patients
    population: how many patients there are
    subject disorder: another illness that the patients already have
    treatment: the therapy that is given
    drug: the drug that is given
    combination drug: the drugs that are given together
    dosage: how much of the drug is given
    route: how the drug is given
    frequency: how often the drug is given
    duration: how long the treatment lasts
    time elapsed: how long after the treatment the effect appears
    treatment disorder: the illness that is treated
    effect: the outcome of the treatment
Potential_therapeutic_event:
  description: A drug or other treatment helps, or may help, against an illness.
  roles: *roles
