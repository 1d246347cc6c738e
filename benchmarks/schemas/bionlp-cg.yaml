# The Cancer Genetics task's commoner types.
Positive_regulation:
  description: Something increases, induces or activates a gene, a protein or a process.
  roles: {theme: what is increased or activated, cause: what increases it}
Negative_regulation:
  description: Something decreases, inhibits or blocks a gene, a protein or a process.
  roles: {theme: what is decreased or inhibited, cause: what decreases it}
Regulation:
  description: Something affects or controls a gene, a protein or a process, in no stated direction.
  roles: {theme: what is affected, cause: what affects it}
Planned_process:
  description: Researchers or doctors carry out a treatment or procedure, such as an injection or a transfection.
  roles: {theme: who or what is treated, instrument: the drug or material that is used}
Gene_expression:
  description: A gene or protein is expressed or produced.
  roles: {theme: the gene or protein that is expressed}
Transcription:
  description: A gene is transcribed into RNA.
  roles: {theme: the gene that is transcribed}
Blood_vessel_development:
  description: New blood vessels form, as in angiogenesis.
  roles: {theme: the vessels that form, at loc: the tissue in which they form}
Localization:
  description: A cell or molecule moves, invades, is secreted or is found somewhere.
  roles: {theme: what moves, at loc: where it is found, from loc: where it comes from, to loc: where it goes}
Metastasis:
  description: A cancer spreads to another part of the body.
  roles: {theme: the cancer that spreads, to loc: the organ that it spreads to}
Binding:
  description: Molecules or cells bind to or interact with each other.
  roles: {theme: what binds or is bound, site: the part at which they bind}
Development:
  description: A tumour, tissue or organ forms or progresses.
  roles: {theme: what develops}
Growth:
  description: A tumour or tissue grows.
  roles: {theme: what grows}
Death:
  description: A patient or organism dies or survives.
  roles: {theme: who dies or survives}
Breakdown:
  description: A tissue or structure is damaged or broken down.
  roles: {theme: what is broken down}
Cell_death:
  description: Cells die, as in apoptosis.
  roles: {theme: the cells that die}
Cell_proliferation:
  description: Cells multiply.
  roles: {theme: the cells that multiply}
Cell_differentiation:
  description: Cells become more specialised.
  roles: {theme: the cells that differentiate, at loc: the tissue in which it happens}
Cell_transformation:
  description: Normal cells turn malignant.
  roles: {theme: the cells that are transformed, at loc: the tissue in which it happens}
Carcinogenesis:
  description: A cancer arises.
  roles: {at loc: the organ in which it arises}
Pathway:
  description: A signalling or metabolic pathway is at work.
  roles: {participant: the molecules that take part in it, theme: what it acts on}
Mutation:
  description: A gene is mutated, deleted or otherwise altered.
  roles: {theme: the gene that is mutated, at loc: the cells or tumour that have it, site: the part of the gene}
Phosphorylation:
  description: A phosphate group is added to a protein.
  roles: {theme: the protein that is phosphorylated, site: the part of the protein}
Metabolism:
  description: A substance is metabolised.
  roles: {theme: what is metabolised}
Catabolism:
  description: A molecule is degraded.
  roles: {theme: what is degraded}
Synthesis:
  description: A small molecule is produced.
  roles: {theme: what is produced}
Glycolysis:
  description: Glucose is broken down for energy.
Infection:
  description: A virus or bacterium infects cells or an organism.
  roles: {theme: who or what is infected, participant: the virus or bacterium}
