<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">
<workflow>
  <meta name="description">A mortgage application. Credit, valuation and title are checked in parallel, and a failed check ends the whole case.</meta>
  <initial-actions>
    <action id="1" name="Apply">
      <pre-functions>
        <function type="beanshell">
          <arg name="script">propertySet.setString("adviser", context.getCaller());</arg>
        </function>
      </pre-functions>
      <results>
        <unconditional-result old-status="Finished" status="Underway" step="1" owner="${context.caller}"/>
      </results>
    </action>
  </initial-actions>
  <steps>
    <step id="1" name="Application">
      <actions>
        <action id="11" name="Submit">
          <results>
            <unconditional-result old-status="Finished" split="100"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="2" name="Credit check">
      <actions>
        <action id="21" name="Clear">
          <results>
            <unconditional-result old-status="Finished" join="200"/>
          </results>
        </action>
        <action id="22" name="Decline" finish="true">
          <results>
            <unconditional-result old-status="Declined"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="3" name="Valuation">
      <actions>
        <action id="31" name="Accept value">
          <results>
            <unconditional-result old-status="Finished" join="200"/>
          </results>
        </action>
        <action id="32" name="Decline" finish="true">
          <results>
            <unconditional-result old-status="Declined"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="4" name="Title search">
      <actions>
        <action id="41" name="Clear">
          <results>
            <unconditional-result old-status="Finished" join="200"/>
          </results>
        </action>
        <action id="42" name="Decline" finish="true">
          <results>
            <unconditional-result old-status="Declined"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="5" name="Underwriting">
      <actions>
        <action id="51" name="Approve">
          <results>
            <result old-status="Finished" status="Queued" step="6" owner="committee">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">transientVars.get("amount") != null &amp;&amp; transientVars.get("amount") > 500000</arg>
                </condition>
              </conditions>
            </result>
            <unconditional-result old-status="Finished" status="Finished" step="7"/>
          </results>
        </action>
        <action id="52" name="Send back">
          <results>
            <unconditional-result old-status="Returned" status="Returned" step="1" owner="${adviser}"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="6" name="Committee">
      <actions>
        <action id="61" name="Approve">
          <results>
            <unconditional-result old-status="Finished" status="Finished" step="7"/>
          </results>
        </action>
        <action id="62" name="Decline" finish="true">
          <results>
            <unconditional-result old-status="Declined"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="7" name="Offered"/>
  </steps>
  <splits>
    <split id="100">
      <unconditional-result old-status="Finished" status="Queued" step="2" owner="credit desk"/>
      <unconditional-result old-status="Finished" status="Queued" step="3" owner="surveyor"/>
      <unconditional-result old-status="Finished" status="Queued" step="4" owner="solicitor"/>
    </split>
  </splits>
  <joins>
    <join id="200">
      <conditions type="AND">
        <condition type="beanshell">
          <arg name="script">"Finished".equals(jn.getStep(2).getStatus()) &amp;&amp; "Finished".equals(jn.getStep(3).getStatus()) &amp;&amp; "Finished".equals(jn.getStep(4).getStatus())</arg>
        </condition>
      </conditions>
      <unconditional-result old-status="Finished" status="Queued" step="5" owner="underwriter"/>
    </join>
  </joins>
</workflow>
