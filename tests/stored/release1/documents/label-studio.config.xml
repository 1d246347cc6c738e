<View>
  <Relations>
    <Relation value="AFTER"/>
    <Relation value="BEFORE"/>
    <Relation value="CAUSE"/>
    <Relation value="EQUAL"/>
    <Relation value="Coreference"/>
  </Relations>
  <Header value="Triggers" size="5"/>
  <Labels name="trigger" toName="text">
    <Label value="Business.Close"/>
    <Label value="Business.Layoff"/>
    <Label value="Business.Strike"/>
    <Label value="Disaster.Fire"/>
  </Labels>
  <Header value="Arguments: draw an arrow from the trigger to each" size="5"/>
  <Labels name="argument" toName="text">
    <Label value="Agent"/>
    <Label value="Employer"/>
    <Label value="Facility"/>
    <Label value="Place"/>
    <Label value="Time"/>
    <Label value="Victim"/>
  </Labels>
  <Header value="Entities" size="5"/>
  <Labels name="entity" toName="text">
    <Label value="DATE"/>
    <Label value="LOCATION"/>
    <Label value="NUMBER"/>
    <Label value="ORGANIZATION"/>
    <Label value="PERSON"/>
  </Labels>
  <View style="line-height: 4em; padding: 1em 4em">
    <Text name="text" value="$text"/>
  </View>
  <View visibleWhen="region-selected" whenTagName="trigger">
    <Choices name="status" toName="text" perRegion="true" choice="multiple" showInline="true">
      <Choice value="negated"/>
      <Choice value="modal"/>
    </Choices>
    <Choices name="tense" toName="text" perRegion="true" choice="single" showInline="true">
      <Choice value="past"/>
      <Choice value="present"/>
      <Choice value="future"/>
    </Choices>
    <TextArea name="when" toName="text" perRegion="true" editable="true" maxSubmissions="1" placeholder="When: YYYY-MM-DD, or YYYY-MM-DD/YYYY-MM-DD"/>
  </View>
</View>
